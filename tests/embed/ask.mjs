// node ask.mjs PACKAGE_FOLDER: answers each [method, table, rules, limits] of a JSON list on standard input.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const solver = await (await import(pathToFileURL(`${process.argv[2]}/index.js`).href)).load();
const questions = JSON.parse(readFileSync(0, "utf8"), (_, value) => (value === "Infinity" ? Infinity : value));
const answers = questions.map(([method, ...values]) => {
  try {
    return solver[method](...values);
  } catch (error) {
    // A crash of the WebAssembly is of another class.
    if (error.constructor !== Error) throw error;
    return { error: error.message };
  }
});
process.stdout.write(JSON.stringify(answers));
