// A keypad of ranks, and a table that is filled in with it a card at a time.

import { UNSEEN, felt, fitSlips, spot } from "./cards.js";
import { button, capitalized, el, labelled, redraw, say, select } from "./dom.js";
import { setup } from "./engine.js";
import { recall, remember } from "./keeping.js";

/** @import { Rules, Slip } from "./types.js" */

const GAP = ".";

/**
 * @param {(rank: string) => number} leftOf how many of a rank may still come
 * @param {(rank: string) => void} onRank
 * @param {...import("./dom.js").Child} moreKeys
 */
export function keypad(leftOf, onRank, ...moreKeys) {
  const keys = setup.rank_order.map((rank) => {
    const [{ face, name }, left] = [setup.ranks[rank], leftOf(rank)];
    const attributes = { type: "button", class: left ? "key" : "key used", "data-key": `key ${rank}` };
    const words = { "aria-label": `${name}, ${left} left` };
    return el("button", { ...attributes, ...words, onclick: () => onRank(rank) }, face, el("small", {}, `×${left}`));
  });
  return el("div", { class: "keypad", role: "group", "aria-label": "Ranks" }, ...keys, ...moreKeys);
}

/**
 * The rank that a key of the keyboard stands for, if any. 1 is not one, since it could begin a 10.
 * @param {KeyboardEvent} event
 */
export function rankOfKey(event) {
  const rank = event.key === "0" ? "T" : event.key.toUpperCase();
  return rank in setup.ranks ? rank : null;
}

/** Each part is the layout's "slots" or a pile, with "" for a card that has not been entered. */
export class EnteredTable {
  element = el("div", { class: "entering" });
  /** @type {Record<string, string[]>} */
  parts = {};
  at = { part: "slots", index: 0 };
  isInProgress = false;
  recycles = select([]);
  /** @type {Slip | null} */
  slip = null;

  /**
   * @param {string} name what it is remembered by
   * @param {Rules} rules
   * @param {boolean} isWhole whether the piles are entered too, and any covered cards that lie face down
   */
  constructor(name, rules, isWhole) {
    this.name = `${name} ${rules.slots.map((slot) => `${slot.where}${slot.starts_unseen ? "?" : ""}`)} ${rules.piles}`;
    this.rules = rules;
    this.isWhole = isWhole;
    const counts = Array.from({ length: (rules.most_recycles ?? -1) + 1 }, (_, count) => String(count)).reverse();
    this.recycles = select(counts.slice(0, 100).map((count) => [count, count]));
    this.clear(recall(this.name));
  }

  /** @param {{parts: Record<string, string[]>, isInProgress: boolean} | null} kept */
  clear(kept = null) {
    const blank = (/** @type {string} */ pile) => Array(pile === "cell" ? 1 : this.rules.stock_size).fill("");
    const slots = this.rules.slots.map((slot) => (slot.starts_unseen && !this.isWhole ? UNSEEN : ""));
    this.parts = kept?.parts ?? { slots, ...Object.fromEntries(this.rules.piles.map((pile) => [pile, blank(pile)])) };
    this.isInProgress = kept?.isInProgress ?? this.isInProgress;
    this.at = this.places().find((place) => !this.cardAt(place)) ?? this.places()[0];
    this.draw();
  }

  pilesShown() {
    return this.rules.piles.filter((pile) => this.isWhole && (this.isInProgress || pile === "stock"));
  }

  /** In the order of entry. In a game in progress, a pile shows only one empty place. */
  places() {
    return ["slots", ...this.pilesShown()].flatMap((part) => {
      const cards = this.parts[part];
      const shown = part !== "slots" && this.isInProgress ? cards.findLastIndex(Boolean) + 2 : cards.length;
      return cards.slice(0, shown).flatMap((card, index) => (card === UNSEEN ? [] : [{ part, index }]));
    });
  }

  /** @param {{part: string, index: number}} place */
  cardAt({ part, index }) {
    return this.parts[part][index];
  }

  /** @param {{part: string, index: number}} place */
  whereOf({ part, index }) {
    return part === "slots" ? this.rules.slots[index].where : `${part}, card ${index + 1}`;
  }

  /** @param {string} rank */
  leftOf(rank) {
    return Object.keys(setup.suits).length - this.places().filter((place) => this.cardAt(place) === rank).length;
  }

  /** @param {number} step */
  neighbour(step) {
    const places = this.places();
    return places[places.findIndex((place) => this.whereOf(place) === this.whereOf(this.at)) + step] ?? this.at;
  }

  /** @param {string} card a rank, or a gap */
  enter(card) {
    const where = this.whereOf(this.at);
    if (card !== GAP && card !== this.cardAt(this.at) && !this.leftOf(card)) {
      const text = `every ${setup.ranks[card].name} is already on the table. Tap a wrong card to change it.`;
      this.draw({ key: where, text });
      return;
    }
    this.parts[this.at.part][this.at.index] = card;
    const places = this.places();
    const later = places.slice(places.findIndex((place) => this.whereOf(place) === where));
    this.at = [...later, ...places].find((place) => !this.cardAt(place)) ?? this.at;
    say(`${setup.ranks[card]?.name ?? "gone"}. Next: ${this.whereOf(this.at)}`);
    this.draw();
    this.element.querySelector('[aria-pressed="true"]')?.scrollIntoView({ block: "nearest" });
  }

  erase() {
    if (!this.cardAt(this.at)) this.at = this.neighbour(-1);
    this.parts[this.at.part][this.at.index] = "";
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const [rank, step] = [rankOfKey(event), { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
    if (rank) this.enter(rank);
    else if (event.key === GAP && this.canBeAGap()) this.enter(GAP);
    else if (event.key === "Backspace") this.erase();
    else if (step) this.goTo(this.neighbour(step));
  }

  canBeAGap() {
    return this.isInProgress && this.at.part === "slots";
  }

  /** @param {{part: string, index: number}} place */
  goTo(place) {
    this.at = place;
    say(this.whereOf(place));
    this.draw();
  }

  /**
   * Shows a refusal beside the card that it names, and returns whether it names one.
   * @param {string} text
   */
  showBesideItsCard(text) {
    const place = this.places().find((each) => new RegExp(`${this.whereOf(each)}\\b`).test(text));
    if (!place) return false;
    this.at = place;
    this.draw({ key: this.whereOf(place), text: text.replace(/^lines? [\d-]+: /, "") });
    return true;
  }

  request() {
    const piles = this.pilesShown().map((pile) => {
      const cards = this.parts[pile];
      const entered = this.isInProgress ? cards.slice(0, cards.findLastIndex(Boolean) + 1) : cards;
      return [pile, cards.some(Boolean) ? entered.map((card) => card || UNSEEN) : []];
    });
    const recycles = this.isInProgress && this.recycles.value ? Number(this.recycles.value) : null;
    return { slots: this.parts.slots, piles: Object.fromEntries(piles), recycles_left: recycles };
  }

  /** @param {{part: string, index: number}} place */
  lookOf(place) {
    const [where, isChosen] = [this.whereOf(place), this.whereOf(place) === this.whereOf(this.at)];
    return { key: where, where, isChosen, isIdle: !isChosen, slip: this.slip, onTap: () => this.goTo(place) };
  }

  /** @param {string} pile */
  strip(pile) {
    const places = this.places().filter((place) => place.part === pile);
    const heading = pile === "cell" ? "Cell" : `${capitalized(pile)}, from its top`;
    const spots = places.map((place) => spot(this.cardAt(place), this.lookOf(place)));
    return el("div", { class: "strip" }, el("small", {}, heading), ...spots);
  }

  progressControls() {
    const box = el("input", { type: "checkbox", "data-key": "in progress", checked: this.isInProgress });
    box.addEventListener("change", () => this.clear({ parts: this.parts, isInProgress: box.checked }));
    return [
      el("label", { class: "check" }, box, "A game in progress"),
      this.isInProgress && Boolean(this.rules.most_recycles) && labelled("Redeals left", this.recycles),
    ];
  }

  /** @param {Slip | null} slip */
  draw(slip = null) {
    this.slip = slip;
    remember(this.name, { parts: this.parts, isInProgress: this.isInProgress });
    /** @type {Parameters<typeof felt>[1]} */
    const cardAt = (index) => {
      const card = this.parts.slots[index];
      return card === UNSEEN ? [card, {}] : [card, this.lookOf({ part: "slots", index })];
    };
    const table = felt(this.rules, cardAt, ...this.pilesShown().map((pile) => this.strip(pile)));
    const next = el("p", { class: "prompt" }, `${capitalized(this.whereOf(this.at))}: tap its rank.`);
    const keys = keypad(
      (rank) => this.leftOf(rank),
      (rank) => this.enter(rank),
      button("⌫", () => this.erase(), { class: "key", "aria-label": "Erase" }),
      this.canBeAGap() && button("This card is gone", () => this.enter(GAP), { class: "key wide" }),
    );
    const more = [...(this.isWhole ? this.progressControls() : []), button("Clear all", () => this.clear())];
    redraw(this.element, table, el("div", { class: "keys" }, next, keys), el("div", { class: "row" }, ...more));
    fitSlips();
  }
}
