// The two screens of a Pyramid game differ in how it begins: dealt by the program, or entered from a real table.

import { button, capitalized, el, form, labelled, problem, select } from "./dom.js";
import { setup } from "./engine.js";
import { openButton, recall } from "./keeping.js";
import { EnteredTable } from "./keypad.js";
import { PyramidScreen } from "./pyramid.js";
import { RulesChooser, pair } from "./rules.js";

/** @import { Screen } from "./types.js" */

export function levelOptions() {
  return setup.levels.map((level) => pair(level, level === "winnable" ? "Any that can be won" : capitalized(level)));
}

/** @param {PyramidScreen} screen */
function otherWays(screen) {
  const back = recall(screen.name) && button("Back to my game", () => screen.resume());
  return el(
    "div",
    { class: "row" },
    back,
    openButton((sentence) => screen.drawStart(sentence)),
  );
}

/** @returns {Screen} */
export function playScreen() {
  const chooser = new RulesChooser("play");
  const level = select([...levelOptions(), pair("any", "Any shuffle, winnable or not")]);
  /** @type {PyramidScreen} */
  const screen = new PyramidScreen("play", (fault) =>
    form(
      () => screen.begin({ rules: chooser.name, level: level.value }),
      chooser.element,
      labelled("Deal", level),
      problem(fault),
      el("button", { class: "main" }, "Deal"),
      otherWays(screen),
    ),
  );
  return {
    element: screen.element,
    open: ({ rules, seed, text }) => (rules ? screen.begin({ rules, seed, text, dealt: true }) : screen.resume()),
  };
}

/** @returns {Screen} */
export function tableScreen() {
  const chooser = new RulesChooser("table", (rules) => {
    entered = new EnteredTable("table", rules, false);
    screen.drawStart();
  });
  let entered = new EnteredTable("table", chooser.rules, false);
  const refused = (/** @type {string} */ sentence) => entered.showBesideItsCard(sentence) || screen.drawStart(sentence);
  /** @type {PyramidScreen} */
  const screen = new PyramidScreen("table", (fault) =>
    form(
      () => screen.begin({ rules: chooser.name, ...entered.request() }, refused),
      chooser.element,
      el("p", { class: "prompt" }, "Enter the cards on your table, from the top."),
      entered.element,
      problem(fault),
      el("button", { class: "main" }, "Start"),
      otherWays(screen),
    ),
  );
  return {
    element: screen.element,
    open: () => screen.resume(),
    onKey: (event) => (screen.game ? screen : entered).onKey(event),
  };
}
