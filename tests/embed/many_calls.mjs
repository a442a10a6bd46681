// node many_calls.mjs PACKAGE_FOLDER CALLS: prints the WebAssembly's memory in bytes after each half of the calls.
import { pathToFileURL } from "node:url";

let memory;
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (bytes) => {
  const made = await instantiate(bytes);
  memory = made.instance.exports.memory;
  return made;
};
const solver = await (await import(pathToFileURL(`${process.argv[2]}/index.js`).href)).load();
const methods = ["solve", "fewestLeft", "grade", "shortestWin"];

for (let half = 0; half < 2; half++) {
  const ranks = Array.from({ length: 52 }, (_, card) => (card % 13) + 1);
  for (let call = 0, luck = 1; call < process.argv[3] / 2; call++) {
    luck = (luck * 48271) % 2147483647;
    [ranks[call % 52], ranks[luck % 52]] = [ranks[luck % 52], ranks[call % 52]];
    // More sets of rules come than the package keeps, and every tenth table is refused.
    const rules = call % 200 ? "basic" : { preset: "microsoft", passes: 1 + (luck % 100) };
    const table = { layout: ranks.slice(0, 28), stock: ranks.slice(call % 10 === 9 ? 27 : 28) };
    try {
      solver[methods[luck % 4]](table, rules, { nodeLimit: 3000 });
    } catch (error) {
      if (call % 10 !== 9) throw error;
    }
  }
  console.log(memory.buffer.byteLength);
}
