// The leaders' scores over time, as step lines.

import { serverNow } from "./clock.js";
import { h } from "./dom.js";
import { nameOf } from "./standings.js";
import { MINUTE, date, duration, isLong, timeOfDay } from "./times.js";
import { say } from "./words.js";

/** @import {Part} from "./dom.js" */
/** @import {Board, Leader} from "./standings.js" */

const LEFT = 42;
const RIGHT = 296;
const TOP = 10;
const BOTTOM = 230;
/** Each line is drawn this much lower than the one before, so that equal scores do not hide each other. */
const LINE_SPACING = 1.6;
const MAX_GRID_LINES = 5;

/** Returns the step between grid lines: 1, 2 or 5, times a power of ten. @param {number} highest @returns {number} */
function roundStep(highest) {
  const power = 10 ** Math.max(Math.floor(Math.log10(highest / MAX_GRID_LINES)), 0);
  return [1, 2, 5].map((factor) => factor * power).find((step) => step * MAX_GRID_LINES >= highest) ?? 10 * power;
}

/** @param {Board} board @returns {Part} */
export function plot({ contest, columns, plot: leaders }) {
  const highest = Math.max(1, ...leaders.map((leader) => leader.steps[leader.steps.length - 1].score));
  const step = roundStep(highest);
  const marks = Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
  // The time axis grows two minutes at a time, so that its middle is a whole minute.
  const lastStep = Math.max(contest.start, ...leaders.map(({ steps }) => steps[steps.length - 1].time));
  const elapsed =
    contest.duration === null
      ? Math.min(serverNow(), contest.end) - contest.start
      : Math.max(contest.duration, lastStep - contest.start);
  const span = Math.max(Math.ceil(elapsed / (2 * MINUTE)), 1) * 2 * MINUTE;
  /** @param {number} time @returns {string} */
  const x = (time) => (LEFT + ((RIGHT - LEFT) * (time - contest.start)) / span).toFixed(1);
  /** @param {number} score @returns {number} */
  const y = (score) => Math.round(BOTTOM - ((BOTTOM - TOP) * score) / marks[marks.length - 1]);

  /** @param {number} score @returns {Part[]} */
  const gridLine = (score) => [
    h("path.rule", { d: `M${LEFT} ${y(score)}H${RIGHT}` }),
    h("text", { x: LEFT - 6, y: y(score) + 4, "text-anchor": "end" }, score),
  ];
  /** @param {string} anchor @param {number} index @returns {Part} */
  const timeLabel = (anchor, index) => {
    const time = contest.start + (span * index) / 2;
    const whenLong = span > 48 * 60 * MINUTE ? date(time) : timeOfDay(time);
    return h(
      "text",
      { x: x(time), y: BOTTOM + 22, "text-anchor": anchor },
      isLong(contest) ? whenLong : duration(time - contest.start).slice(0, -3),
    );
  };
  /** @param {Leader} leader @param {number} index @returns {Part} */
  const line = ({ steps }, index) => {
    const path = steps.map(({ time, score }) => `H${x(time)}V${y(score) + LINE_SPACING * index}`).join("");
    return h(`path.line${index + 1}`, { d: `M${LEFT} ${BOTTOM}${path}H${RIGHT}` });
  };
  /** @param {Leader} leader @param {number} index @returns {Part} */
  const key = (leader, index) =>
    h(
      "li",
      {},
      h("svg", { viewBox: "0 0 30 8" }, h(`path.line${index + 1}`, { d: "M0 4H30" })),
      h("div", {}, nameOf(leader.id, leader)),
    );

  const caption = say(columns.countsSolves ? "plot.solves" : "plot.points");
  return h(
    "figure.card.plot",
    {},
    h("figcaption", {}, caption),
    h(
      "svg",
      { viewBox: "0 0 300 258", role: "img", "aria-label": caption },
      marks.map(gridLine),
      ["start", "middle", "end"].map(timeLabel),
      leaders.map(line).reverse(),
    ),
    leaders.length ? h("ol", {}, leaders.map(key)) : h("p.soft", {}, say("plot.none")),
  );
}
