// Runs a page: draws it from its state after every change, and each time the clock shows a new second.

import { serverNow } from "./clock.js";
import { draw } from "./dom.js";

/** @import {Child} from "./dom.js" */

export const contestId = document.body.dataset.contest ?? "";

/** @type {() => Child} */
let view = () => null;
/** @type {(() => void)[]} */
let afterDrawing = [];
let isDue = false;

/** @param {() => Child} pageView @returns {void} */
export function run(pageView) {
  view = pageView;
  document.body.classList.toggle("framed", self !== top);
  // A `storage` event says that another tab has changed something.
  for (const event of ["resize", "popstate", "storage"]) addEventListener(event, () => redraw());
  tick();
}

/** @param {() => void} [afterwards] @returns {void} */
export function redraw(afterwards) {
  if (afterwards) afterDrawing.push(afterwards);
  if (!isDue) queueMicrotask(drawNow);
  isDue = true;
}

/** @returns {void} */
function drawNow() {
  isDue = false;
  draw(/** @type {HTMLElement} */ (document.getElementById("page")), view());
  // Other sticky elements must stay below the header, whose height changes with its notices.
  const headerHeight = document.querySelector("header")?.getBoundingClientRect().height ?? 0;
  document.documentElement.style.setProperty("--header-height", `${headerHeight}px`);
  const actions = afterDrawing;
  afterDrawing = [];
  for (const action of actions) action();
}

/** @returns {void} */
function tick() {
  setTimeout(tick, 1010 - (serverNow() % 1000));
  redraw();
}
