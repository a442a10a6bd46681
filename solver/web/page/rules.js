// The control that chooses the rules of Pyramid.

import { el, labelled, problem, redraw, select } from "./dom.js";
import { ask, inTurn, setup } from "./engine.js";
import { recall, remember } from "./keeping.js";

/** @import { Rules } from "./types.js" */

const OWN = "own";

export class RulesChooser {
  element = el("div", { class: "rules" });
  menu = select([...setup.presets.map((each) => pair(each.name, each.title)), pair(OWN, "Your own rules…")]);
  own = el("input", { placeholder: "microsoft passes=2 cells=1", autocapitalize: "off", spellcheck: "false" });

  /**
   * @param {string} screen
   * @param {(rules: Rules) => void} onChange
   */
  constructor(screen, onChange = () => {}) {
    this.screen = screen;
    this.onChange = onChange;
    /** @type {Rules} */
    this.rules = recall(`${screen} rules`) ?? setup.presets[0];
    this.menu.addEventListener("change", () => this.chosen());
    this.own.addEventListener("change", () => this.chosen());
    this.show(this.rules);
  }

  /** What to ask Python under. Own rules go as they were typed, so that a slip in them gets no answer. */
  get name() {
    return this.menu.value === OWN ? this.own.value : this.menu.value;
  }

  chosen() {
    const preset = setup.presets.find((each) => each.name === this.name);
    if (preset) this.choose(preset);
    else if (!this.name) this.draw("A preset's name, and any options to change.");
    else
      inTurn(
        async () => this.choose(await ask("rules", { rules: this.name })),
        (text) => this.draw("", text),
      );
  }

  /** @param {Rules} rules */
  choose(rules) {
    const isNew = rules.name !== this.rules.name;
    this.show(rules);
    if (isNew) this.onChange(rules);
  }

  /** @param {Rules} rules */
  show(rules) {
    const isPreset = setup.presets.some((each) => each.name === rules.name);
    this.rules = rules;
    this.menu.value = isPreset ? rules.name : OWN;
    this.own.value = isPreset ? "" : rules.name;
    remember(`${this.screen} rules`, rules);
    this.draw(rules.description);
  }

  /**
   * @param {string} description
   * @param {string} fault
   */
  draw(description, fault = "") {
    const own = this.menu.value === OWN && labelled("Your rules", this.own);
    const words = description && el("p", { class: "quiet" }, description);
    redraw(this.element, labelled("Rules", this.menu), own, words, problem(fault));
  }
}

/**
 * @param {string} value
 * @param {string} words
 * @returns {[string, string]}
 */
export function pair(value, words) {
  return [value, words];
}
