// node time_the_package.mjs PACKAGE_FOLDER: times the npm package on a JSON list of tables, and prints seconds.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const tables = JSON.parse(readFileSync(0, "utf8"));
const secondsSince = (start) => (performance.now() - start) / 1000;

let start = performance.now();
const solver = await (await import(pathToFileURL(`${process.argv[2]}/index.js`).href)).load();
const load = secondsSince(start);

const rounds = [1, 2, 3].map(() => {
  start = performance.now();
  for (const table of tables) solver.solve(table, "draw-three");
  return secondsSince(start);
});

// For each level, the waits between one deal of it and the next.
const waits = {};
const waited = { easy: 0, medium: 0, hard: 0, expert: 0, master: 0 };
for (const table of tables) {
  start = performance.now();
  const { level } = solver.grade(table, "microsoft");
  const seconds = secondsSince(start);
  for (const each in waited) waited[each] += seconds;
  if (level in waited) {
    (waits[level] ??= []).push(waited[level]);
    waited[level] = 0;
  }
}
console.log(JSON.stringify({ load, solve: Math.min(...rounds), waits }));
