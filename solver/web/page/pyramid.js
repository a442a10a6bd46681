// A game of Pyramid on the screen: a dealt one, or one at a real table. Python says which moves are legal.

import { fitSlips, tableElement } from "./cards.js";
import { button, capitalized, el, problem, redraw, say } from "./dom.js";
import { ask, inTurn, setup } from "./engine.js";
import { recall, remember, saveButton, shareButton } from "./keeping.js";
import { keypad, rankOfKey } from "./keypad.js";

/** @import { PyramidGame, Slip } from "./types.js" */

export class PyramidScreen {
  element = el("section");
  /** @type {PyramidGame | null} */
  game = null;
  /** @type {string | null} */
  chosen = null;
  /** @type {Slip | null} */
  slip = null;
  isCorrecting = false;

  /**
   * @param {"play" | "table"} name
   * @param {(fault: string) => HTMLElement} start the form that begins a game
   */
  constructor(name, start) {
    this.name = name;
    this.isReal = name === "table";
    this.start = start;
    this.element.setAttribute("aria-label", this.isReal ? "At a real table" : "Play");
  }

  resume() {
    const saved = recall(this.name);
    if (saved) this.begin({ saved });
    else this.drawStart();
  }

  /**
   * @param {object} request
   * @param {(sentence: string) => void} onProblem
   */
  begin(request, onProblem = (sentence) => this.drawStart(sentence)) {
    inTurn(() => this.send(request), onProblem);
  }

  /** @param {object} request */
  act(request) {
    const job = () => this.send({ saved: this.game?.saved, ...request });
    inTurn(job, (sentence) => this.draw(sentence));
  }

  /**
   * It shows the move at once, and only then asks for what goes with the new table.
   * @param {object} request
   */
  async send(request) {
    const tapped = this.chosen;
    /** @type {PyramidGame} */
    const game = await ask("game", request);
    this.game = game;
    this.slip = game.slip && tapped ? { key: tapped, text: game.slip } : null;
    [this.chosen, this.isCorrecting] = [this.slip ? tapped : null, false];
    remember(this.name, game.saved);
    this.draw(this.slip ? "" : game.slip);
    if ("ask" in request || game.to_reveal || this.slip) return;
    if (game.is_over) await this.send({ saved: game.saved, ask: "review" });
    else if (this.isReal) await this.send({ saved: game.saved, ask: "hint" });
  }

  /**
   * @param {string} key a card, or else the name of its place
   * @param {string} where
   */
  tap(key, where) {
    const { moves, unplayable, table } = /** @type {PyramidGame} */ (this.game);
    const before = this.chosen;
    const isACard = key !== where;
    const taking = (/** @type {string[]} */ ...cards) =>
      moves.filter((move) => String(move.cards.toSorted()) === String(cards.toSorted()));
    const found = isACard
      ? [...taking(before ?? "", key), ...taking(key)].find((move) => move.kind !== "hold")
      : { cell: taking(before ?? "").find((move) => move.kind === "hold"), stock: taking()[0] }[where];
    [this.chosen, this.slip] = [isACard && key !== before ? key : null, null];
    if (this.isCorrecting) this.chosen = isACard ? key : null;
    else if (found) this.act({ move: found.text });
    else if (unplayable[key] && !moves.some((move) => move.cards.includes(key))) {
      [this.chosen, this.slip] = [before, { key, text: unplayable[key] }];
    } else if (before && this.chosen) this.act({ move: `${before}+${key}` });
    else if (where === "cell" && !table.piles.cell.length)
      this.slip = { key, text: "Tap a card first, and then here." };
    this.draw();
  }

  /** @param {string} rank */
  enter(rank) {
    if (this.isCorrecting && this.chosen) this.act({ correct: this.chosen, to: rank });
    else if (this.game?.to_reveal && !this.isCorrecting) this.act({ reveal: rank });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const rank = rankOfKey(event);
    if (rank) this.enter(rank);
  }

  /** @param {string} fault */
  drawStart(fault = "") {
    this.game = null;
    redraw(this.element, this.start(fault));
  }

  /** @param {PyramidGame} game */
  table(game) {
    const marks = [...(game.hint?.marks ?? []), game.to_reveal?.where];
    const move = game.moves.find((each) => !each.cards.length);
    const words = move?.kind === "recycle" ? "Turn over" : "Draw";
    const attributes = { class: marks.includes("advance") ? "advance marked" : "advance", "data-key": "advance" };
    const advance = button(words, () => this.act({ move: move?.text }), { ...attributes, disabled: !move });
    /** @type {Parameters<typeof tableElement>[2]} */
    const lookOf = (key, where) => ({
      isMarked: marks.includes(key),
      isChosen: key === this.chosen,
      isIdle:
        !this.isCorrecting &&
        (key === where ? where !== "cell" : key in game.unplayable && !marks.includes(key)) &&
        !game.moves.some((each) => each.cards.includes(key)),
      slip: this.slip,
      onTap: () => this.tap(key, where),
    });
    return tableElement(game.rules, game.table, lookOf, advance);
  }

  /** @param {PyramidGame} game */
  asking(game) {
    if (!(this.isCorrecting || game.to_reveal)) return [];
    const correcting = this.chosen ? "What is that card really?" : "Tap the card that was entered wrongly.";
    const words = this.isCorrecting ? correcting : `Which card is it? ${capitalized(game.to_reveal?.words ?? "")}.`;
    const leftOf = (/** @type {string} */ rank) => game.unseen.filter((each) => each === rank).length;
    const wantsARank = this.chosen || !this.isCorrecting;
    return [el("p", { class: "prompt" }, words), wantsARank && keypad(leftOf, (rank) => this.enter(rank))];
  }

  /** @param {PyramidGame} game */
  answers({ hint, outlook, review, table }) {
    const remarks = (review?.remarks ?? []).map(({ number, text }) =>
      el(
        "li",
        {},
        button(text, () => this.act({ back_to: number })),
      ),
    );
    return [
      hint &&
        !this.isCorrecting &&
        el(
          "div",
          { class: "answer", id: "hint" },
          ...hint.steps.map((step) => el("p", { class: "prompt" }, step)),
          hint.move &&
            button(this.isReal ? "Done that" : "Play it", () => this.act({ move: hint.move }), { class: "main" }),
          ...hint.lines.map((line) => el("p", { class: "quiet" }, line)),
        ),
      outlook && el("p", { class: "answer", id: "outlook" }, outlook),
      review &&
        el(
          "div",
          { class: "answer", id: "review" },
          el(
            "h2",
            { class: table.cards_left ? "verdict" : "verdict won" },
            table.cards_left ? "Review" : "Well played",
          ),
          el("p", {}, review.summary),
          remarks.length > 0 && el("p", { class: "quiet" }, "Tap a move to go back to it."),
          remarks.length > 0 && el("ul", { class: "steps" }, ...remarks),
        ),
    ];
  }

  /** @param {string} fault */
  draw(fault = "") {
    const game = this.game;
    if (!game) return this.drawStart(fault);
    const isStill = game.is_over || Boolean(game.to_reveal);
    const correct = () => {
      [this.isCorrecting, this.chosen] = [!this.isCorrecting, null];
      this.draw();
    };
    const actions = [
      button("Undo", () => this.act({ undo: true }), { disabled: !game.can_undo }),
      !this.isReal && button("Hint", () => this.act({ ask: "hint" }), { disabled: isStill }),
      this.isReal && button("Correct a card", correct, { "aria-pressed": String(this.isCorrecting) }),
      button("Can I still win?", () => this.act({ ask: "outlook" }), { disabled: isStill }),
    ];
    const more = [
      button(this.isReal ? "Review" : "Give up and review", () => this.act({ ask: "review" }), {
        disabled: game.is_over,
      }),
      button("New game", () => this.drawStart()),
      saveButton("pyramid-game.json", game.saved),
      ...(game.link ? shareButton("play", { rules: game.rules.name, ...game.link }) : []),
    ];
    const side = el(
      "div",
      { class: "panel" },
      ...this.asking(game),
      problem(fault),
      ...(this.isReal ? this.answers(game) : []),
      el("div", { class: "row" }, ...actions),
      ...(this.isReal ? [] : this.answers(game)),
      el("p", { class: "quiet" }, `${setup.how_to_play.pyramid} ${game.rules.description} (${game.rules.title}.)`),
      el("div", { class: "row" }, ...more),
    );
    redraw(this.element, el("div", { class: "beside" }, el("div", { class: "stage" }, this.table(game)), side));
    fitSlips();
    say(side.querySelector(".answer, .prompt")?.textContent ?? `Cards left: ${game.table.cards_left}`);
  }
}
