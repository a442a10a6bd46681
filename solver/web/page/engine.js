// Asks Python: on the server under `solver web`, and otherwise in a worker. It shows a long wait, and can stop it.

/** @type {import("./types.js").Setup} */
export const setup = await (await fetch("setup.json")).json();

const QUIET_MILLISECONDS = 250;
/** @typedef {{status: number, text: string}} Reply */

/**
 * @param {string} question
 * @param {string} body
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
async function askTheServer(question, body, signal) {
  try {
    const response = await fetch(`api/${question}`, { method: "POST", body, signal });
    return { status: response.status, text: await response.text() };
  } catch {
    throw new Error("the solver does not answer. Is `solver web` still running?");
  }
}

class PythonWorker {
  isLoaded = false;
  worker = new Worker("worker.js", { type: "module" });

  constructor() {
    this.worker.addEventListener("message", () => (this.isLoaded = true));
  }

  /** @type {typeof askTheServer} */
  ask(question, body, signal) {
    return new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = (event) => resolve(event.data);
      signal.addEventListener("abort", () => {
        // A search cannot hear a message, so the only way to stop it is to begin again.
        this.worker.terminate();
        python = new PythonWorker();
        reject(signal.reason);
      });
      this.worker.postMessage({ question, body }, [port2]);
    });
  }
}

let python = setup.is_static ? new PythonWorker() : null;

/**
 * @param {AbortController} stopper
 * @returns {() => void} takes the sign away
 */
function showTheWait(stopper) {
  const [sign, words, stop] = ["working", "working-words", "stop"].map(
    (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
  );
  const began = performance.now();
  const timer = setInterval(() => {
    const doing = python && !python.isLoaded ? "Loading the solver" : "Thinking";
    words.textContent = `${doing}… ${Math.floor((performance.now() - began) / 1000)} s`;
    sign.hidden = false;
  }, QUIET_MILLISECONDS);
  stop.onclick = () => stopper.abort();
  document.body.setAttribute("aria-busy", "true");
  return () => {
    clearInterval(timer);
    sign.hidden = true;
  };
}

/**
 * A refusal, or a stop, is an Error with a sentence for the user.
 * @param {string} question
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function ask(question, request) {
  const stopper = new AbortController();
  const done = showTheWait(stopper);
  const asked = /** @type {const} */ ([`page-${question}`, JSON.stringify(request), stopper.signal]);
  try {
    const reply = JSON.parse((await (python ? python.ask(...asked) : askTheServer(...asked))).text);
    if (reply.error) throw new Error(reply.error);
    return reply;
  } catch (error) {
    throw stopper.signal.aborted ? new Error("stopped, so there is no answer.") : error;
  } finally {
    done();
  }
}

let lastJob = Promise.resolve();

/**
 * Does one job after another, so that a quick second tap meets the game as the first left it.
 * @param {() => Promise<void>} job
 * @param {(sentence: string) => void} onProblem
 */
export function inTurn(job, onProblem) {
  const mine = lastJob
    .then(job)
    .catch((error) => onProblem(error.message))
    .finally(() => mine === lastJob && document.body.removeAttribute("aria-busy"));
  lastJob = mine;
}
