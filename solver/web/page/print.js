// The screen that makes a set of deals to print, with an answer key.

import { cardElement, felt } from "./cards.js";
import { button, el, form, labelled, problem, redraw, select } from "./dom.js";
import { ask, inTurn, setup } from "./engine.js";
import { RulesChooser } from "./rules.js";
import { levelOptions } from "./starts.js";

/**
 * @import { Rules, Screen, Table } from "./types.js"
 * @typedef {{seed: string, table: Table, steps: string[]}} Deal
 */

/**
 * @param {Rules} rules
 * @param {Deal} deal
 * @param {string} heading
 */
function sheet(rules, { table }, heading) {
  const piles = Object.entries(table.piles).filter(([, cards]) => cards.length);
  const strips = piles.map(([name, cards]) =>
    el(
      "div",
      { class: "strip" },
      el("small", {}, `The ${name}, from its top`),
      ...cards.map((card) => cardElement(card)),
    ),
  );
  const drawn = felt(rules, (place) => [table.slots[place] ?? "", {}], ...strips);
  const how = `${setup.how_to_play.pyramid} ${rules.description}`;
  return el("article", { class: "sheet" }, el("h2", {}, heading), el("p", {}, how), drawn);
}

/** @returns {Screen} */
export function printScreen() {
  const element = el("section", { "aria-label": "Print" });
  const sheets = el("div", { class: "sheets" });
  const chooser = new RulesChooser("print");
  const level = select(levelOptions());
  const count = el("input", { name: "count", type: "number", min: 1, value: 4 });

  async function make() {
    const chosen = level.value;
    /** @type {{rules: Rules, deals: Deal[]}} */
    const { rules, deals } = await ask("print", { rules: chooser.name, level: chosen, count: Number(count.value) });
    const headings = deals.map(({ seed }, index) => `Deal ${index + 1} · ${rules.title} · ${chosen} · game ${seed}`);
    const answers = deals.map(({ steps }, index) =>
      el("div", {}, el("h3", {}, headings[index]), el("ol", {}, ...steps.map((step) => el("li", {}, step)))),
    );
    const key = el("article", { class: "sheet answers" }, el("h2", {}, "Answer key"), ...answers);
    sheets.replaceChildren(...deals.map((deal, index) => sheet(rules, deal, headings[index])), key);
    draw();
  }

  /** @param {string} fault */
  function draw(fault = "") {
    const order = form(
      () => inTurn(make, draw),
      el("p", {}, "A set of deals for a class, in black and white, with an answer key."),
      chooser.element,
      el("div", { class: "row" }, labelled("Level", level), labelled("How many", count)),
      problem(fault),
      el("button", { class: !sheets.firstChild && "main", "data-key": "make" }, "Make the set"),
      sheets.firstChild && button("Print", () => print(), { class: "main" }),
    );
    redraw(element, order, sheets);
  }

  return { element, open: () => draw() };
}
