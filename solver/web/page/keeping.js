// Keeps a game: through a reload, in a file, and as a link.

import { button, el, say } from "./dom.js";
import { ask, inTurn } from "./engine.js";

/** @import { Link } from "./types.js" */

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`solver ${name}`, JSON.stringify(value));
  } catch {
    // A browser may forbid storage. The page then works, and forgets.
  }
}

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`solver ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} fileName
 * @param {string} saved
 */
export function saveButton(fileName, saved) {
  return button("Save", () => {
    const href = URL.createObjectURL(new Blob([saved, "\n"], { type: "application/json" }));
    el("a", { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/**
 * A file opens on the screen that its game belongs to.
 * @param {(sentence: string) => void} onProblem
 */
export function openButton(onProblem) {
  const input = el("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    const open = async () => {
      const { screen, saved } = await ask("open", { text: await file.text() });
      remember(screen, saved);
      history.pushState(null, "", `#${screen}`);
      dispatchEvent(new HashChangeEvent("hashchange"));
    };
    if (file) inTurn(open, (sentence) => onProblem(`The file ${file.name}: ${sentence}`));
  });
  return el(
    "span",
    {},
    input,
    button("Open a saved game", () => input.click()),
  );
}

/**
 * @param {string} screen
 * @param {Link} link
 */
export function shareButton(screen, link) {
  const value = new URL(`#${screen}?${new URLSearchParams(link)}`, location.href).href;
  const box = el("input", { class: "link", readonly: true, hidden: true, value, "aria-label": "A link to this deal" });
  const share = button("Share", async () => {
    box.hidden = false;
    box.select();
    try {
      await navigator.clipboard.writeText(value);
      share.textContent = "Link copied";
      say("Link copied");
    } catch {
      // The link is on show and selected, to be copied by hand.
    }
  });
  return [share, box];
}
