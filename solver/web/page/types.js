// The shapes of what Python sends. A card is a text such as "Td", a rank alone, or "??" if it is unseen.

/**
 * @typedef {object} Slot
 * @property {string} where
 * @property {number} left in card widths
 * @property {number} top
 * @property {boolean} starts_unseen
 *
 * @typedef {object} Rules
 * @property {string} name
 * @property {string} title
 * @property {string} description
 * @property {Slot[]} slots
 * @property {string[]} piles
 * @property {number} stock_size
 * @property {number | null} most_recycles
 *
 * @typedef {object} Setup
 * @property {Rules[]} presets
 * @property {{pyramid: string, goldmine: string}} how_to_play
 * @property {string[]} levels
 * @property {Record<string, {face: string, name: string}>} ranks
 * @property {string[]} rank_order
 * @property {Record<string, {face: string, name: string, is_red: boolean}>} suits
 * @property {{name: string, meaning: string, is_usual: boolean}[]} goldmine_rules
 * @property {boolean} [is_static] whether Python runs in the browser
 *
 * @typedef {object} Table
 * @property {(string | null)[]} slots
 * @property {Record<string, string[]>} piles each from its top
 * @property {boolean} shows_the_stock
 * @property {boolean} ranks_alone
 * @property {number} cards_left
 * @property {number | null} recycles_left
 *
 * @typedef {Record<string, string>} Link
 * @typedef {{text: string, table: Table, marks: string[]}} Frame
 * @typedef {{kind: string, cards: string[], text: string}} Move
 * @typedef {{key: string, text: string}} Slip a sentence, and the card to put it beside
 *
 * @typedef {object} Solution
 * @property {Rules} rules
 * @property {string} verdict
 * @property {"won" | "lost" | "open"} tone
 * @property {string[]} lines
 * @property {string[]} notes
 * @property {Frame[]} frames
 * @property {Link} link
 *
 * @typedef {object} PyramidGame
 * @property {string} saved
 * @property {Rules} rules
 * @property {Table} table
 * @property {Move[]} moves
 * @property {Record<string, string>} unplayable
 * @property {{where: string, words: string} | null} to_reveal
 * @property {string[]} unseen
 * @property {Link | null} link
 * @property {number} moves_made
 * @property {boolean} can_undo
 * @property {boolean} is_over
 * @property {string} [slip]
 * @property {string} [outlook]
 * @property {{steps: string[], move: string, lines: string[], marks: string[]}} [hint]
 * @property {{summary: string, remarks: {number: number, text: string}[]}} [review]
 *
 * @typedef {{name: string, score: number, sevens: number, guards: number, vetoes: number, pile: string[]}} Player
 *
 * @typedef {object} GoldmineGame
 * @property {string} saved
 * @property {Link | null} link
 * @property {Player[]} players
 * @property {number} to_move
 * @property {string[]} face_down
 * @property {string} situation
 * @property {{action: string, words: string}[]} choices
 * @property {string[]} story
 * @property {boolean} can_undo
 * @property {boolean} is_over
 * @property {{values: Record<string, string>, why: string, caveat: string}} [advice]
 * @property {string[]} [review]
 *
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(link: Link) => void} open begins from a link, or with none goes on where it was
 * @property {(event: KeyboardEvent) => void} [onKey]
 */
export {};
