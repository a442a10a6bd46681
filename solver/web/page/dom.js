// Makes elements. Text only ever becomes text nodes, so nothing that a user types can become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} attributes
 *   A name with "on" is a listener, and one with "--" is a style variable.
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) made.style.setProperty(name, String(value));
    else if (value || value === 0) made.setAttribute(name, value === true ? "" : String(value));
  }
  made.append(...present(children));
  return made;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @param {string} words
 * @param {() => void} onclick
 * @param {Parameters<typeof el>[1]} [attributes]
 */
export function button(words, onclick, attributes = {}) {
  return el("button", { type: "button", "data-key": words, onclick, ...attributes }, words);
}

/**
 * @param {string} words
 * @param {HTMLElement} control
 */
export function labelled(words, control) {
  return el("label", { class: "field" }, el("span", {}, words), control);
}

/** @param {[value: string, words: string][]} options */
export function select(options) {
  return el("select", {}, ...options.map(([value, words]) => el("option", { value }, words)));
}

/**
 * @param {() => void} onsubmit
 * @param {...Child} children
 */
export function form(onsubmit, ...children) {
  const made = el("form", { class: "panel", novalidate: true }, ...children);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    onsubmit();
  });
  return made;
}

/**
 * Replaces what an element holds. The keyboard's focus stays on the control with the same key, or else near it.
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function redraw(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && parent.contains(focused);
  parent.replaceChildren(...present(children));
  if (!hadFocus) return;
  const controls = [...parent.querySelectorAll("button:enabled:not([tabindex]), select, input, textarea")];
  const same = controls.find((each) => each === focused || each.getAttribute("data-key") === focused.dataset.key);
  /** @type {HTMLElement | undefined} */ (same ?? controls[0])?.focus({ preventScroll: true });
}

/**
 * Has a screen reader say something.
 * @param {string} words
 */
export function say(words) {
  document.getElementById("spoken")?.replaceChildren(words);
}

/** @param {string} words */
export function capitalized(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {string} words */
export function problem(words) {
  return words && el("p", { class: "problem", role: "alert" }, capitalized(words));
}
