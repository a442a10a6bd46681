// Runs the Python package in Pyodide, for the static site. It takes the same requests as the server.

async function load() {
  const address = new URL("pyodide/pyodide.mjs", import.meta.url).href;
  const archive = fetch("solver.zip").then((response) => response.arrayBuffer());
  const pyodide = await (await import(address)).loadPyodide();
  pyodide.unpackArchive(await archive, "zip");
  /** @type {(question: string, body: string) => string} */
  const reply = pyodide.runPython(`
from solver.web._wsgi import reply_to
lambda question, body: reply_to(question, body.encode()).body.decode()`);
  postMessage("loaded");
  return reply;
}

const loading = load();

onmessage = async ({ data, ports }) => {
  try {
    ports[0].postMessage({ text: (await loading)(data.question, data.body) });
  } catch (error) {
    ports[0].postMessage({ text: JSON.stringify({ error: `the solver could not run in this browser: ${error}` }) });
  }
};

export {};
