// Draws cards and the Pyramid table. It knows where each card lies, and no rule.

import { capitalized, el } from "./dom.js";
import { setup } from "./engine.js";

/** @import { Rules, Slip, Table } from "./types.js" */

export const UNSEEN = "??";
// In card widths.
const CARD_HEIGHT = 1.32;
const LEAST_WIDTH = 7.5;

/**
 * @typedef {object} Look
 * @property {string} [where] for a screen reader
 * @property {string} [key] what tells it from the other cards
 * @property {boolean} [isMarked]
 * @property {boolean} [isChosen]
 * @property {boolean} [isIdle] whether the Tab key passes it by
 * @property {Slip | null} [slip]
 * @property {() => void} [onTap]
 */

/**
 * @param {string} card "" is an empty place
 * @param {Look} look
 */
export function cardElement(card, look = {}) {
  const [rank, suit] = [setup.ranks[card[0]], setup.suits[card[1]]];
  const name = rank ? rank.name + (suit ? ` of ${suit.name}` : "") : card === UNSEEN ? "face down" : "empty";
  const kinds = [rank ? "face" : card === UNSEEN ? "back" : "empty", suit?.is_red && "red", look.isMarked && "marked"];
  // U+FE0E keeps phones from drawing a suit as an emoji.
  const symbol = suit ? `${suit.face}\ufe0e` : "";
  return el(
    look.onTap ? "button" : "span",
    {
      class: ["card", ...kinds].filter(Boolean).join(" "),
      type: look.onTap && "button",
      role: !look.onTap && "img",
      tabindex: look.isIdle && look.onTap && "-1",
      "data-key": look.key ?? card,
      "aria-label": [name, look.where, look.isMarked && "marked"].filter(Boolean).join(", "),
      "aria-pressed": look.onTap && String(Boolean(look.isChosen)),
      onclick: look.onTap,
    },
    rank && el("b", {}, rank.face + symbol),
    rank && el("i", {}, symbol),
  );
}

/**
 * A card in its place, with any slip beside it.
 * @param {string} card
 * @param {Look} look
 * @param {Parameters<typeof el>[1]} [attributes]
 */
export function spot(card, look, attributes = {}) {
  const slip = look.slip?.key === (look.key ?? card) && look.slip;
  return el(
    "span",
    { class: slip ? "spot slipped" : "spot", ...attributes },
    cardElement(card, look),
    slip && el("span", { class: "slip", role: "alert" }, capitalized(slip.text)),
  );
}

/**
 * The green table, with a card in each slot that has one, and any more under the layout.
 * @param {Rules} rules
 * @param {(place: number) => [card: string, look: Look] | null} cardAt
 * @param {...import("./dom.js").Child} below
 */
export function felt(rules, cardAt, ...below) {
  const width = 1 + Math.max(...rules.slots.map((slot) => slot.left));
  const height = CARD_HEIGHT + Math.max(...rules.slots.map((slot) => slot.top));
  const cards = rules.slots.map((_, place) => cardAt(place));
  const spots = rules.slots.map(({ where, left, top }, place) => {
    const [card, look] = cards[place] ?? [];
    // Its large suit would peep out between the cards that lie on it.
    const isOverlapped = rules.slots.some(
      (other, at) => cards[at] && other.top > top && other.top - top < 1 && Math.abs(other.left - left) < 1,
    );
    return look && spot(card ?? "", { where, ...look }, { "--left": left, "--top": top, "data-under": isOverlapped });
  });
  const layout = el("div", { class: "layout", "--width": width, "--height": height }, ...spots);
  const cloth = el("div", { class: "cloth", "--across": Math.max(width, LEAST_WIDTH) }, layout, ...below);
  return el("div", { class: "felt", role: "group", "aria-label": "The table" }, cloth);
}

/** Moves each slip that would stick out of the screen back in. Call it once they are in the document. */
export function fitSlips() {
  for (const slip of document.querySelectorAll(".slip")) {
    const { left, right } = slip.getBoundingClientRect();
    const shift = Math.max(8 - left, 0) - Math.max(right + 8 - document.documentElement.clientWidth, 0);
    /** @type {HTMLElement} */ (slip).style.marginLeft = `${shift}px`;
  }
}

/**
 * @param {Table} table
 * @param {string} card
 */
export function asShown(table, card) {
  return table.ranks_alone && card !== UNSEEN ? card.slice(0, 1) : card;
}

/**
 * A table in play: its layout, and the top of each pile.
 * @param {Rules} rules
 * @param {Table} table
 * @param {(card: string, where: string) => Look} lookOf
 * @param {import("./dom.js").Child} advance what draws, which goes beside the stock
 */
export function tableElement(rules, table, lookOf, advance) {
  const piles = Object.entries(table.piles).flatMap(([name, cards]) => {
    const top = name === "stock" && cards.length && !table.shows_the_stock ? UNSEEN : (cards[0] ?? "");
    const key = top && top !== UNSEEN ? top : name;
    const caption = name === "cell" ? "Cell" : `${capitalized(name).replace(" ", "\u00a0")} (${cards.length})`;
    const card = spot(asShown(table, top), { key, where: name, ...lookOf(key, name) });
    return [el("div", { class: "pile" }, card, el("small", {}, caption)), name === "stock" && advance];
  });
  const recycles = table.recycles_left !== null && rules.most_recycles ? ` · Redeals left: ${table.recycles_left}` : "";
  return felt(
    rules,
    (place) => {
      const [card, { where }] = [table.slots[place], rules.slots[place]];
      const key = card === UNSEEN ? where : (card ?? "");
      return card ? [asShown(table, card), { key, ...lookOf(key, where) }] : null;
    },
    el("div", { class: "piles" }, ...piles),
    el("p", { class: "count" }, `Cards left: ${table.cards_left}${recycles}`),
  );
}
