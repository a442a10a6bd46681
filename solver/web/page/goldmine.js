// The screen for Goldmine: against the computer, or following a real game.

import { cardElement } from "./cards.js";
import { button, el, form, labelled, problem, redraw, say, select } from "./dom.js";
import { ask, inTurn, setup } from "./engine.js";
import { openButton, recall, remember, saveButton, shareButton } from "./keeping.js";
import { keypad, rankOfKey } from "./keypad.js";
import { pair } from "./rules.js";

/** @import { GoldmineGame, Link, Player } from "./types.js" */

/**
 * @param {Player} player
 * @param {boolean} isToMove
 */
function holding({ name, score, sevens, guards, vetoes, pile }, isToMove) {
  const counts = Object.entries({ Sevens: sevens, Guards: guards, Vetoes: vetoes });
  return el(
    "div",
    { class: isToMove ? "holding to-move" : "holding", role: "group", "aria-label": name },
    el("h3", {}, name, el("span", {}, `${score} points`)),
    el(
      "p",
      {},
      ...counts.map(([what, count]) => el("span", { class: count ? "chip held" : "chip" }, `${what} ${count}`)),
    ),
    el("div", { class: "hand" }, ...pile.map((rank) => cardElement(rank))),
  );
}

export class GoldmineScreen {
  element = el("section", { "aria-label": "Goldmine" });
  opponent = select([
    pair("3", "Computer, strong"),
    pair("2", "Computer, middling"),
    pair("1", "Computer, at random"),
    pair("0", "A friend, real cards"),
  ]);
  options = setup.goldmine_rules.map(({ name, is_usual }) =>
    el("input", { type: "checkbox", name, checked: is_usual }),
  );
  /** @type {GoldmineGame | null} */
  game = null;
  // How many sentences of the story were told before the last step.
  toldBefore = 0;

  /** @param {Link} link */
  open({ seed, rules, strength }) {
    const saved = recall("goldmine");
    if (seed) this.begin({ seed, rules, strength: Number(strength) });
    else if (saved) this.begin({ saved });
    else this.drawStart();
  }

  /** @param {object} request */
  begin(request) {
    this.game = null;
    inTurn(
      () => this.send(request),
      (sentence) => this.drawStart(sentence),
    );
  }

  /** @param {object} request */
  act(request) {
    inTurn(
      () => this.send({ saved: this.game?.saved, ...request }),
      (sentence) => this.draw(sentence),
    );
  }

  /** @param {object} request */
  async send(request) {
    /** @type {GoldmineGame} */
    const game = await ask("goldmine", request);
    if (!("ask" in request)) this.toldBefore = this.game?.story.length ?? game.story.length;
    this.game = game;
    remember("goldmine", game.saved);
    this.draw();
    say(game.advice?.why ?? [...game.story.slice(this.toldBefore), game.situation].join(". "));
    if (game.is_over && !game.review) await this.send({ saved: game.saved, ask: "review" });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const [game, rank] = [this.game, rankOfKey(event)];
    if (rank && game && !game.link && !game.choices.length && !game.is_over) this.act({ action: `flip ${rank}` });
  }

  /** @param {string} fault */
  drawStart(fault = "") {
    this.game = null;
    const start = () => {
      const rules = this.options.map((box) => `${box.name}=${box.checked}`).join();
      this.begin({ rules, strength: Number(this.opponent.value) || null });
    };
    const options = this.options.map((box, index) =>
      el("label", { class: "check" }, box, setup.goldmine_rules[index].meaning),
    );
    const back = recall("goldmine") && button("Back to my game", () => this.open({}));
    redraw(
      this.element,
      form(
        start,
        el("p", {}, setup.how_to_play.goldmine),
        labelled("Play against", this.opponent),
        el("details", {}, el("summary", {}, "Your table's rules"), ...options),
        problem(fault),
        el("button", { class: "main" }, "Start"),
        el(
          "div",
          { class: "row" },
          back,
          openButton((sentence) => this.drawStart(sentence)),
        ),
      ),
    );
  }

  /** @param {GoldmineGame} game */
  nextStep({ choices, advice, link, face_down, is_over }) {
    if (is_over) return [];
    if (choices.length) {
      const each = choices.map(({ action, words }) => {
        const chance = advice?.values[action];
        return button(chance ? `${words}: ${chance}` : words, () => this.act({ action }), {
          class: "choice",
          "data-key": action,
        });
      });
      const why =
        advice && el("div", { class: "answer" }, el("p", {}, advice.why), el("p", { class: "quiet" }, advice.caveat));
      return [...each, why || button("Show the chances", () => this.act({ ask: "advice" }))];
    }
    if (link) return [button("Flip a card", () => this.act({ action: "flip" }), { class: "main" })];
    const leftOf = (/** @type {string} */ rank) => face_down.filter((each) => each === rank).length;
    return [keypad(leftOf, (rank) => this.act({ action: `flip ${rank}` }))];
  }

  /** @param {string} fault */
  draw(fault = "") {
    const game = this.game;
    if (!game) return this.drawStart(fault);
    const holdings = game.players.map((player, index) => holding(player, index === game.to_move && !game.is_over));
    const stage = el(
      "div",
      { class: "felt mine" },
      ...holdings,
      el("p", { class: "count" }, `Face down: ${game.face_down.length}`),
    );
    const story = game.story.map((line, index) => el("li", { class: index >= this.toldBefore && "new" }, line));
    const side = el(
      "div",
      { class: "panel" },
      el("h2", { class: "verdict" }, game.situation),
      ...this.nextStep(game),
      problem(fault),
      game.review && el("div", { class: "answer", id: "review" }, ...game.review.map((line) => el("p", {}, line))),
      story.length > 0 &&
        el(
          "ol",
          { class: "story", reversed: true, tabindex: "0", "aria-label": "What happened, latest first" },
          ...story.reverse(),
        ),
      el(
        "div",
        { class: "row" },
        button("Undo", () => this.act({ undo: true }), { disabled: !game.can_undo }),
        button("New game", () => this.drawStart()),
        saveButton("goldmine-game.json", game.saved),
        ...(game.link ? shareButton("goldmine", game.link) : []),
      ),
    );
    redraw(this.element, el("div", { class: "beside" }, el("div", { class: "stage pinned" }, stage), side));
  }
}
