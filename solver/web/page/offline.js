// The service worker of the static site. It keeps every file, so that the page works offline after one visit.

// The site's build fills these in. A change in any file gives a new version, and so a new copy of them all.
const VERSION = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {any} */ (self);
// Other sites may share this origin, and their caches are not ours to delete.
const prefix = `${worker.registration.scope} `;

async function keepTheFiles() {
  const cache = await caches.open(prefix + VERSION);
  await cache.addAll(FILES.map((name) => new Request(name, { cache: "no-cache" })));
}

async function forgetOlderFiles() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== prefix + VERSION) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(prefix + VERSION);
  return (await cache.match(request, { ignoreSearch: true })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepTheFiles());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(forgetOlderFiles());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));
