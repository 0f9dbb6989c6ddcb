// The leaderboard's table, and how it is fitted to the screen.

import { h } from "./dom.js";
import { MINUTE, date, dateAndTime, duration, isLong, timeOfDay } from "./times.js";
import { say, shortened } from "./words.js";

/** @import {Paging} from "./controls.js" */
/** @import {Child, Part} from "./dom.js" */
/** @import {Contest} from "./times.js" */

/**
 * @typedef {"solved" | "penalty" | "points" | "bonus" | "lastSolve" | "lastSolveMinute"} Total
 * @typedef {{tries: number, pending: number, points: number, minute: number | null, first: boolean}} Cell
 * @typedef {{name: string, namesake: boolean, solved: number, penalty: number, points: number, bonus: number, lastSolve: number | null, cells: (Cell | null)[]}} Row
 * @typedef {{id: string, name: string, namesake: boolean, steps: {time: number, score: number}[]}} Leader
 * @typedef {{countsSolves: boolean, totals: Total[], problems: string[], withdrawn: string[], publicAttributes: string[]}} Columns
 * @typedef {{contest: Contest, columns: Columns, ranks: {id: string, rank: number}[]} & Record<`row ${string}`, Row>} Table A withheld rank is 0.
 * @typedef {Table & {paging: Paging, plot: Leader[]}} Board
 * @typedef {{fontPx: number, cellWidth: number, hasPlotBeside: boolean, hasCards: boolean}} Layout
 */

// Widths in units of the table's font size.
const RANK_WIDTH = 3.4;
const NAME_WIDTH = 25;
const MIN_PROJECTED_NAME_WIDTH = 11;
const TOTAL_WIDTH = { solved: 4.2, penalty: 4.6, points: 4.6, bonus: 4.6, lastSolve: 6.8, lastSolveMinute: 4.6 };
const MIN_CELL_WIDTH = 3.6;
const MAX_CELL_WIDTH = 7;
/** The table's share of the page's width when the plot is beside it. Must match the style sheet. */
const SHARE_BESIDE_PLOT = 0.8;
const SHARE_WITHOUT_PLOT = 0.97;
const MIN_FONT_PX = 11.5;
const MIN_FONT_BESIDE_PLOT_PX = 12.5;
/** The smallest font, as a share of a projector's width. Below that, the table takes the plot's room. */
const MIN_PROJECTED_FONT_SHARE = 1 / 150;
/** A small projector, such as one of 1024x768, gives up the plot and room for names and cells to reach this size. */
const MIN_PROJECTED_FONT_PX = 16;
const CARD_FONT_PX = 15;

/** Each state has a sign, so that colour is never needed. */
const SIGNS = { first: "★", solved: "✓", partial: "◐", failed: "✗", pending: "?" };

/**
 * Picks the largest font that lets every column show. If that is too small to read, each row becomes a card.
 * @param {Table} board @param {boolean} isProjector @returns {Layout}
 */
export function fit(board, isProjector) {
  const { totals, problems } = board.columns;
  const totalsWidth = totals.reduce((sum, total) => sum + TOTAL_WIDTH[total], 0);
  const cellWidth = Math.min(Math.max(42 / problems.length, MIN_CELL_WIDTH), MAX_CELL_WIDTH);
  const needed = RANK_WIDTH + NAME_WIDTH + totalsWidth + problems.length * cellWidth;
  const pagePx = document.documentElement.clientWidth;
  const fontPxBesidePlot = (pagePx * SHARE_BESIDE_PLOT) / needed;
  const hasPlotBeside = isProjector
    ? fontPxBesidePlot >= pagePx * MIN_PROJECTED_FONT_SHARE
    : pagePx >= 1100 && fontPxBesidePlot >= MIN_FONT_BESIDE_PLOT_PX;
  const fittingPx = hasPlotBeside ? fontPxBesidePlot : (pagePx * SHARE_WITHOUT_PLOT) / needed;
  const hasCards = !isProjector && fittingPx < MIN_FONT_PX;
  // A larger font would leave room for fewer than fifteen rows.
  const largestPx = Math.max(Math.min(pagePx / 100, innerHeight / 59), isProjector ? 0 : 15);
  const fontPx = hasCards ? CARD_FONT_PX : Math.min(fittingPx, largestPx);
  if (!isProjector || fontPx >= MIN_FONT_BESIDE_PLOT_PX) return { fontPx, cellWidth, hasPlotBeside, hasCards };
  const leastNeeded = RANK_WIDTH + MIN_PROJECTED_NAME_WIDTH + totalsWidth + problems.length * MIN_CELL_WIDTH;
  const tightPx = Math.min((pagePx * SHARE_WITHOUT_PLOT) / leastNeeded, MIN_PROJECTED_FONT_PX);
  return { fontPx: tightPx, cellWidth: MIN_CELL_WIDTH, hasPlotBeside: false, hasCards };
}

/**
 * Shows a name, with the id beside it if somebody else has the same name.
 * @param {string} id @param {{name: string, namesake: boolean}} person @returns {Child}
 */
export const nameOf = (id, { name, namesake }) => [
  h("span.name-text", { title: name }, name),
  namesake && h("span.id", { title: id }, id),
];

/** @param {Table} board @param {Layout} layout @param {string | undefined} ownId @returns {Part} */
export function standings(board, { cellWidth }, ownId) {
  const { totals, problems, withdrawn } = board.columns;
  /** @param {number} width @param {string} text @param {boolean} isStruck @returns {Part} */
  const heading = (width, text, isStruck = false) =>
    h(
      "th",
      { scope: "col", title: text, style: { width: `${width}em` } },
      h("span", {}, isStruck ? h("s", {}, shortened(text, 17)) : shortened(text, 17)),
    );
  const headings = [
    heading(RANK_WIDTH, "#"),
    h("th.name", { scope: "col" }, h("span", {}, say("board.name"))),
    totals.map((total) => heading(TOTAL_WIDTH[total], say(`total.${total}`))),
    problems.map((problem) => heading(cellWidth, problem, withdrawn.includes(problem))),
  ];
  /** @param {{id: string, rank: number}} ranked @returns {Part} */
  const rowOf = ({ id, rank }) => {
    const row = board[`row ${id}`];
    return h(
      "tr",
      { key: id, "data-id": id, "aria-current": id === ownId && "true" },
      h("td.rank", {}, rank || "–"),
      h(
        "th.name",
        { scope: "row" },
        h("div", {}, nameOf(id, row), id === ownId && h("span.chip", {}, say("board.you"))),
      ),
      totals.map((total) =>
        h("td.total", { "data-label": say(`total.${total}`) }, totalText(total, row, board.contest)),
      ),
      row.cells.map((cell, index) => cellOf(cell, problems[index], board)),
    );
  };
  return h("table.standings", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, board.ranks.map(rowOf)));
}

/** @param {Total} total @param {Row} row @param {Contest} contest @returns {Child} */
function totalText(total, row, contest) {
  if (total !== "lastSolve" && total !== "lastSolveMinute") return row[total];
  if (row.lastSolve === null) return "–";
  if (isLong(contest)) return [date(row.lastSolve), h("small", {}, timeOfDay(row.lastSolve))];
  const millis = row.lastSolve - contest.start;
  return total === "lastSolve"
    ? `${duration(millis)}.${String(millis % 1000).padStart(3, "0")}`
    : Math.floor(millis / MINUTE);
}

/** @param {Cell} cell @returns {keyof typeof SIGNS} */
function stateOf({ minute, first, pending, points }) {
  if (minute !== null) return first ? "first" : "solved";
  if (pending > 0) return "pending";
  return points > 0 ? "partial" : "failed";
}

/** @param {Cell | null} cell @param {string} problem @param {Table} board @returns {Part} */
function cellOf(cell, problem, { contest, columns }) {
  if (!cell) return h("td.cell", { "data-label": problem });
  const state = stateOf(cell);
  const sign = SIGNS[state];
  const tries =
    cell.pending > 0 && cell.minute === null
      ? `${cell.tries} + ${cell.pending}`
      : say("board.tries", { count: cell.tries });
  let lines = [
    !columns.countsSolves && (cell.points > 0 || cell.minute !== null) ? `${sign} ${cell.points}` : sign,
    tries,
  ];
  let title = `${problem}: ${say(`state.${state}`)}`;
  if (cell.minute !== null) {
    const time = contest.start + cell.minute * MINUTE;
    title += `, ${isLong(contest) ? dateAndTime(time) : say("board.minute", { minute: cell.minute })}`;
    if (columns.countsSolves)
      lines = isLong(contest) ? [date(time), `${sign} ${tries}`] : [`${sign} ${cell.minute}`, tries];
  }
  const isWide = lines[0].length > 5 || (isLong(contest) && columns.countsSolves);
  return h(
    "td.cell",
    { class: state, title, "data-label": problem },
    h("b", { class: isWide && "wide" }, lines[0]),
    h("small", {}, lines[1]),
  );
}

/** @param {Board} board @returns {Part} */
export function legend({ columns }) {
  const shown = Object.entries(SIGNS).filter(([state]) => state !== "partial" || !columns.countsSolves);
  return h(
    "div.legend",
    {},
    shown.map(([state, sign]) => h("span", {}, h("b", { class: state }, sign), say(`state.${state}`))),
  );
}
