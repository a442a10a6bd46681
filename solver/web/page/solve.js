// The screen that takes a deal, and shows its answer step by step.

import { tableElement } from "./cards.js";
import { button, el, form, labelled, problem, redraw, say, select } from "./dom.js";
import { ask, inTurn, setup } from "./engine.js";
import { recall, remember, shareButton } from "./keeping.js";
import { EnteredTable } from "./keypad.js";
import { RulesChooser, pair } from "./rules.js";

/** @import { Link, Solution } from "./types.js" */

const WAYS = ["Tap cards", "Seed", "Paste"];

export class SolveScreen {
  element = el("section", { "aria-label": "Solve" });
  chooser = new RulesChooser("solve", (rules) => {
    this.entered = new EnteredTable("solve", rules, true);
    this.drawQuestion();
  });
  entered = new EnteredTable("solve", this.chooser.rules, true);
  way = recall("solve way") ?? WAYS[0];
  seed = el("input", { name: "seed", placeholder: "99", autocomplete: "off", inputmode: "numeric" });
  text = el("textarea", { rows: 9, spellcheck: "false", placeholder: "K\n8 5\n7 K J\n…\nStock: 8 8 8 6 5 …" });
  goal = select([
    pair("win", "A win, or else the best score"),
    pair("shortest", "The same, in the fewest moves"),
    pair("points", "Points"),
    pair("cards", "Cards of a rank"),
  ]);
  rank = select(setup.rank_order.map((rank) => pair(rank, setup.ranks[rank].face)));
  target = el("input", { name: "target", inputmode: "numeric", placeholder: "the most" });
  /** @type {Solution | null} */
  solution = null;
  frame = 0;

  constructor() {
    this.goal.addEventListener("change", () => this.drawQuestion());
  }

  /** @param {Link} link */
  open({ rules, seed, text }) {
    if (!rules) {
      this.solution ??= recall("solution");
      if (this.solution) this.drawAnswer();
      else this.drawQuestion();
      return;
    }
    this.way = seed ? "Seed" : "Paste";
    [this.seed.value, this.text.value, this.goal.value] = [seed ?? "", text ?? "", "win"];
    this.drawQuestion();
    this.solve(rules);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (this.solution && step) this.goTo(this.frame + step);
    else if (!this.solution && this.way === "Tap cards") this.entered.onKey(event);
  }

  /** @param {string} rules */
  solve(rules) {
    const target = this.target.value.trim();
    const cards = target ? `${this.rank.value}:${target}` : this.rank.value;
    const goal = { shortest: { shortest: true }, points: { points: target }, cards: { cards } }[this.goal.value];
    const typed = this.way === "Seed" ? { seed: this.seed.value } : { text: this.text.value };
    const request = { rules, ...goal, ...(this.way === "Tap cards" ? this.entered.request() : typed) };
    const job = async () => {
      /** @type {Solution} */
      const solution = await ask("solve", request);
      this.chooser.choose(solution.rules);
      [this.solution, this.frame] = [solution, 0];
      remember("solution", solution);
      this.drawAnswer();
      this.element.querySelector("h2")?.focus();
      scrollTo(0, 0);
    };
    inTurn(job, (text) => {
      const isShown = this.way === "Tap cards" && this.entered.showBesideItsCard(text);
      if (isShown) this.element.querySelector(".slip")?.scrollIntoView({ block: "center" });
      else this.drawQuestion(text);
    });
  }

  /** @param {string} fault */
  drawQuestion(fault = "") {
    this.solution = null;
    remember("solution", null);
    remember("solve way", this.way);
    const ways = WAYS.map((way) => {
      const choose = () => {
        this.way = way;
        this.drawQuestion();
      };
      return button(way, choose, { "aria-pressed": String(way === this.way) });
    });
    const typed = this.way === "Seed" ? labelled("Game number", this.seed) : labelled("The cards, as text", this.text);
    const hasATarget = ["points", "cards"].includes(this.goal.value);
    const question = form(
      () => this.solve(this.chooser.name),
      this.chooser.element,
      el("div", { class: "tabs", role: "group", "aria-label": "How to give the deal" }, ...ways),
      this.way === "Tap cards" ? this.entered.element : typed,
      labelled("Find", this.goal),
      hasATarget &&
        el(
          "div",
          { class: "row" },
          this.goal.value === "cards" && labelled("Rank", this.rank),
          labelled("How many", this.target),
        ),
      problem(fault),
      el("button", { class: "main", "data-key": "Solve" }, "Solve"),
    );
    redraw(this.element, question);
  }

  /** @param {number} frame */
  goTo(frame) {
    const frames = this.solution?.frames ?? [];
    if (!frames[frame]) return;
    this.frame = frame;
    say(frames[frame].text);
    this.drawAnswer();
  }

  drawAnswer() {
    const { rules, verdict, tone, lines, notes, frames, link } = /** @type {Solution} */ (this.solution);
    const { text, table, marks } = frames[this.frame];
    const advance = el("span", { class: marks.includes("advance") ? "advance marked" : "advance" }, "→");
    const steps = frames.map((each, index) => {
      const attributes = { "data-key": `step ${index}`, "aria-current": index === this.frame && "step" };
      return el(
        "li",
        {},
        button(each.text, () => this.goTo(index), attributes),
      );
    });
    const scrolled = this.element.querySelector(".steps")?.scrollTop ?? 0;
    const list = el("ol", { class: "steps", "aria-label": "The steps" }, ...steps);
    const stepper = el(
      "div",
      { class: "stepper" },
      button("‹", () => this.goTo(this.frame - 1), { "aria-label": "Previous step", disabled: !this.frame }),
      el("p", {}, el("small", {}, `${this.frame + 1} of ${frames.length}`), text),
      button("›", () => this.goTo(this.frame + 1), { "aria-label": "Next step", disabled: !frames[this.frame + 1] }),
    );
    const summary = el(
      "div",
      { class: "panel lead" },
      el("h2", { class: `verdict ${tone}`, tabindex: "-1" }, verdict),
      ...[`Rules: ${rules.title}.`, ...lines].map((line) => el("p", { class: "quiet" }, line)),
      ...notes.map((note) => el("p", { class: "note" }, `Note: ${note}.`)),
    );
    const actions = [
      button("Another deal", () => this.drawQuestion()),
      ...shareButton("solve", { rules: rules.name, ...link }),
    ];
    const drawn = tableElement(rules, table, (card) => ({ isMarked: marks.includes(card) }), advance);
    const side = el("div", { class: "panel" }, el("div", { class: "row" }, ...actions), frames.length > 1 && list);
    redraw(this.element, el("div", { class: "beside" }, summary, el("div", { class: "stage" }, drawn, stepper), side));
    const current = steps[this.frame];
    list.scrollTop = Math.min(
      Math.max(scrolled, current.offsetTop + current.offsetHeight - list.clientHeight),
      current.offsetTop,
    );
  }
}
