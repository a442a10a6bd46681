// Pyramid solitaire in WebAssembly. This only carries values to and from pyramid.h, whose code checks them all.

/** @import { Grade, Limits, Move, Result, Rules, Solver, Table } from "./index.js" */

// The build fills this in.
const WASM = "";

// The sizes and offsets of the structs in pyramid.h, in bytes.
const DECK = 52;
const TABLE = { sizes: 0, recycles: 12, cards: 16, size: 640 };
const ANSWER = { odds: 0, nodes: 8, verdict: 16, limit: 20, left: 24, level: 28, declines: 32, total: 36, error: 40 };
const ERROR_SIZE = 256;
const FIRST_MOVE = ANSWER.error + ERROR_SIZE;
const ANSWER_SIZE = FIRST_MOVE + 3 * 2756 + 4;
const VERDICTS = /** @type {const} */ (["winnable", "unwinnable", "unknown"]);
const LEVELS = /** @type {const} */ (["easy", "medium", "hard", "expert", "master"]);
const LIMITS = /** @type {const} */ ([null, "nodes", "memory"]);
const KINDS = /** @type {const} */ (["pair", "king", "draw", "recycle"]);
const [GAP, ALL_RECYCLES, STOCK, NO_CARD] = [0, -1, -1, -3];
// What is passed on for a value that C could not hold, so that it is refused there.
const BAD = -2;
const MOST_RULES_KEPT = 64;

/**
 * @param {unknown} value
 * @param {number} least
 */
function whole(value, least) {
  return typeof value === "number" && Number.isInteger(value) && value >= least && value < 2 ** 31 ? value : BAD;
}

/** @param {unknown} limit */
function limitOf(limit) {
  if (limit === undefined || limit === Infinity) return 0n;
  return BigInt(typeof limit === "number" && Number.isInteger(limit) && limit > 0 ? Math.min(limit, 2 ** 62) : BAD);
}

/**
 * @param {unknown} object
 * @param {string} name
 * @param {string[]} [keys] the only ones that it may have
 */
function checkObject(object, name, keys) {
  if (typeof object !== "object" || object === null || Array.isArray(object))
    throw new Error(`${name} must be an object`);
  const unknown = keys && Object.keys(object).find((key) => !keys.includes(key));
  if (unknown !== undefined)
    throw new Error(`${name} cannot have the key '${unknown}': the keys are ${keys?.join(", ")}`);
}

/**
 * @param {any} list
 * @param {string} name
 * @returns {ArrayLike<any>}
 */
function checkedList(list, name) {
  if (Array.isArray(list) || (ArrayBuffer.isView(list) && "length" in list)) return /** @type {any} */ (list);
  throw new Error(`${name} must be an array`);
}

/**
 * The rules as pyramid_rules_new takes them. A mark that would split a word becomes one that no word has.
 * @param {Rules | string} rules
 */
function textOf(rules) {
  if (typeof rules === "string") return rules.replaceAll("\0", "?");
  checkObject(rules, "the rules, unless a preset's name,");
  const word = (/** @type {unknown} */ value) => String(value).replace(/[\s=\0]|^$/g, "?");
  const { preset = "basic", ...options } = rules;
  const given = Object.entries(options).filter(([key, value]) => key !== "covers" && value !== undefined);
  const changes = given.map(([key, value]) => {
    const written = value === Infinity ? "unlimited" : typeof value === "boolean" ? (value ? "yes" : "no") : value;
    return `${word(key).replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}=${word(written)}`;
  });
  return [word(preset), ...changes].join(" ");
}

/**
 * For each slot, a bit for each slot that lies on it. The last bit stands for any that is no slot.
 * @param {Rules | string} rules
 */
function masksOf(rules) {
  if (typeof rules === "string" || rules.covers === undefined) return null;
  const covers = checkedList(rules.covers, "covers");
  return BigUint64Array.from({ length: Math.min(covers.length, DECK) }, (_, slot) => {
    let mask = 0n;
    for (const cover of Array.from(checkedList(covers[slot], `covers[${slot}]`))) {
      mask |= 1n << BigInt(whole(cover, 0) === BAD ? 63 : Math.min(cover, 63));
    }
    return mask;
  });
}

/** @implements {Solver} */
class WasmSolver {
  #wasm;
  // Where the three structs lie.
  #table = 0;
  #limits = 0;
  #answer = 0;
  #view;
  /** @type {Map<string, number>} */
  #rules = new Map();

  /** @param {any} wasm */
  constructor(wasm) {
    wasm._initialize();
    this.#wasm = wasm;
    [this.#table, this.#limits, this.#answer] = [TABLE.size, 16, ANSWER_SIZE].map((size) => wasm.malloc(size));
    this.#view = new DataView(wasm.memory.buffer);
  }

  /** A search may make the memory grow, which leaves any older view of it empty. */
  get #memory() {
    if (this.#view.buffer !== this.#wasm.memory.buffer) this.#view = new DataView(this.#wasm.memory.buffer);
    return this.#view;
  }

  /** The cause that C wrote, with the names that JavaScript has. */
  #error() {
    const bytes = new Uint8Array(this.#memory.buffer, this.#answer + ANSWER.error, ERROR_SIZE);
    const cause = new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
    return new Error(
      cause.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase()).replace("yes or no", "true or false"),
    );
  }

  /** @param {Rules | string} rules */
  #made(rules) {
    const [text, masks] = [textOf(rules), masksOf(rules)];
    const key = masks ? `${text}\0${masks}` : text;
    const known = this.#rules.get(key);
    if (known) return known;
    if (this.#rules.size === MOST_RULES_KEPT) {
      this.#rules.forEach((each) => this.#wasm.pyramid_rules_free(each));
      this.#rules.clear();
    }
    const bytes = new TextEncoder().encode(`${text}\0`);
    const covers = this.#wasm.malloc(8 * DECK + bytes.length) >>> 0;
    if (!covers) throw new Error("there is no memory for the rules");
    new BigUint64Array(this.#memory.buffer, covers, DECK).set(masks ?? []);
    new Uint8Array(this.#memory.buffer, covers + 8 * DECK).set(bytes);
    const error = this.#answer + ANSWER.error;
    const made = this.#wasm.pyramid_rules_new(covers + 8 * DECK, masks ? covers : 0, masks?.length ?? 0, error);
    this.#wasm.free(covers);
    if (!made) throw this.#error();
    this.#rules.set(key, made);
    return made;
  }

  /** @param {Table} table */
  #write(table) {
    checkObject(table, "the table", ["layout", "stock", "waste", "recyclesLeft"]);
    const { layout, stock, waste = [], recyclesLeft = Infinity } = table;
    const parts = [checkedList(layout, "layout"), checkedList(stock, "stock"), checkedList(waste, "waste")];
    const memory = this.#memory;
    parts.forEach((cards, part) => {
      memory.setInt32(this.#table + TABLE.sizes + 4 * part, whole(cards.length, 0), true);
      for (let index = 0; index < cards.length && index < DECK; index++) {
        const card = cards[index] === null ? GAP : whole(cards[index], 1);
        memory.setInt32(this.#table + TABLE.cards + 4 * (DECK * part + index), card, true);
      }
    });
    memory.setInt32(
      this.#table + TABLE.recycles,
      recyclesLeft === Infinity ? ALL_RECYCLES : whole(recyclesLeft, 0),
      true,
    );
  }

  /**
   * @param {string} question
   * @param {Table} table
   * @param {Rules | string} rules
   * @param {Limits} limits
   * @returns {Result}
   */
  #ask(question, table, rules, limits = {}) {
    const made = this.#made(rules);
    checkObject(limits, "the limits", ["nodeLimit", "memoryLimit"]);
    this.#write(table);
    this.#memory.setBigInt64(this.#limits, limitOf(limits.nodeLimit), true);
    this.#memory.setBigInt64(this.#limits + 8, limitOf(limits.memoryLimit), true);
    if (this.#wasm[question](made, this.#table, this.#limits, this.#answer)) throw this.#error();
    return {
      verdict: VERDICTS[this.#number(ANSWER.verdict) - 1],
      moves: this.#moves(),
      nodes: Number(this.#memory.getBigInt64(this.#answer + ANSWER.nodes, true)),
      limit: LIMITS[this.#number(ANSWER.limit)],
    };
  }

  /** @param {number} offset */
  #number(offset) {
    return this.#memory.getInt32(this.#answer + offset, true);
  }

  #moves() {
    const [memory, total] = [this.#memory, this.#number(ANSWER.total)];
    /** @type {Move[]} */
    const moves = [];
    for (let at = this.#answer + FIRST_MOVE; moves.length < total; at += 3) {
      /** @type {Move["cards"]} */
      const cards = [];
      for (let place = at + 1; place < at + 3; place++) {
        const card = memory.getInt8(place);
        if (card !== NO_CARD) cards.push(card >= 0 ? card : card === STOCK ? "stock" : "waste");
      }
      moves.push({ kind: KINDS[memory.getInt8(at)], cards });
    }
    return moves;
  }

  /** @type {Solver["solve"]} */
  solve(table, rules, limits) {
    return this.#ask("pyramid_solve", table, rules, limits);
  }

  /** @type {Solver["shortestWin"]} */
  shortestWin(table, rules, limits) {
    return this.#ask("pyramid_shortest_win", table, rules, limits);
  }

  /** @type {Solver["fewestLeft"]} */
  fewestLeft(table, rules, limits) {
    const result = this.#ask("pyramid_fewest_left", table, rules, limits);
    return { ...result, cardsLeft: ifKnown(this.#number(ANSWER.left)) };
  }

  /** @type {Solver["grade"]} */
  grade(table, rules, limits) {
    const { verdict, nodes, limit } = this.#ask("pyramid_grade", table, rules, limits);
    /** @type {Grade["level"]} */
    const level = verdict === "winnable" ? LEVELS[this.#number(ANSWER.level) - 1] : verdict;
    const casualOdds = ifKnown(this.#memory.getFloat64(this.#answer + ANSWER.odds, true));
    return { level, casualOdds, declines: ifKnown(this.#number(ANSWER.declines)), nodes, limit };
  }
}

/** @param {number} number */
function ifKnown(number) {
  return number < 0 ? null : number;
}

/** @returns {Promise<Solver>} */
export async function load() {
  const text = atob(WASM);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const { instance } = await WebAssembly.instantiate(bytes);
  return new WasmSolver(instance.exports);
}
