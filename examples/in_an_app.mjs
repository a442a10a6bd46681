// Deal a game of a level from the app's own shuffle, give a hint, and notice a lost game.
import { load } from "pyramid-solitaire-solver";

const solver = await load();
const rules = "microsoft";

function shuffledTable() {
  const ranks = Array.from({ length: 52 }, (_, card) => (card % 13) + 1);
  for (let last = 51; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [ranks[last], ranks[other]] = [ranks[other], ranks[last]];
  }
  return { layout: ranks.slice(0, 28), stock: ranks.slice(28), waste: [], recyclesLeft: 2 };
}

// The limit passes over the few deals that would take long to grade.
let table = shuffledTable();
while (solver.grade(table, rules, { nodeLimit: 100_000 }).level !== "medium") table = shuffledTable();
console.log("A medium deal:", ...table.layout);

const [hint] = solver.shortestWin(table, rules, { nodeLimit: 100_000 }).moves;
console.log("Hint:", hint.kind, ...hint.cards);

// This player only draws. "unwinnable" is a proof, so the app can say so at once.
while (solver.solve(table, rules).verdict !== "unwinnable") {
  if (table.stock.length) {
    table.waste.unshift(table.stock.shift());
  } else if (table.recyclesLeft) {
    table = { ...table, stock: table.waste.reverse(), waste: [], recyclesLeft: table.recyclesLeft - 1 };
  } else {
    break;
  }
}
console.log("The best score now:", solver.fewestLeft(table, rules).cardsLeft);
