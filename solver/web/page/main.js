// Shows the screen that the address names. After a "?" may come a deal, as in #solve?rules=basic&seed=99.

import { setup } from "./engine.js";
import { GoldmineScreen } from "./goldmine.js";
import { printScreen } from "./print.js";
import { SolveScreen } from "./solve.js";
import { playScreen, tableScreen } from "./starts.js";

/** @type {Record<string, import("./types.js").Screen>} */
const SCREENS = {
  solve: new SolveScreen(),
  play: playScreen(),
  table: tableScreen(),
  goldmine: new GoldmineScreen(),
  print: printScreen(),
};
let shown = SCREENS.solve;

function show() {
  const [, asked, link] = location.hash.match(/^#?([^?]*)\??(.*)/) ?? [];
  const name = Object.hasOwn(SCREENS, asked) ? asked : "solve";
  // The deal leaves the address, so that a reload goes on with the game and does not begin it again.
  if (link) history.replaceState(null, "", `#${name}`);
  for (const tab of document.querySelectorAll("nav a")) {
    tab.setAttribute("aria-current", tab.getAttribute("href") === `#${name}` ? "page" : "false");
  }
  shown = SCREENS[name];
  document.querySelector("main")?.replaceChildren(shown.element);
  shown.open(Object.fromEntries(new URLSearchParams(link)));
}

addEventListener("hashchange", show);
addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof Element && event.target.matches("textarea, select, input:not([type=checkbox])");
  if (!(isTyping || event.ctrlKey || event.metaKey || event.altKey)) shown.onKey?.(event);
});
show();
if (setup.is_static) navigator.serviceWorker?.register("offline.js");
