// What a rejudge or an override changes.

import { verdictWord } from "./api.js";
import { h } from "./dom.js";
import { table, verdictChip } from "./pieces.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */

/**
 * @typedef {{participantId: string, displayName: string}} Change
 * @typedef {{solved: number, penaltyMinutes: string, points: number}} Total
 * @typedef {Change & {oldTotal: Total, newTotal: Total}} TotalChange
 * @typedef {object} Report
 * @property {number} gradedCount
 * @property {number} unansweredCount
 * @property {boolean} needsChoice
 * @property {(Change & {submissionId: string, problemId: string, oldVerdict: string, newVerdict: string, oldPoints?: number, newPoints?: number})[]} verdictChanges
 * @property {number} verdictChangeCount
 * @property {TotalChange[]} totalChanges
 * @property {number} totalChangeCount
 * @property {(Change & {oldRank: number, newRank: number})[]} rankChanges
 * @property {number} rankChangeCount
 * @property {{submissionId: string, reason: string}[]} skipped
 * @property {number} skippedCount
 */

const MAX_LINES_PER_LIST = 200;

/** @template T @param {string} title @param {string[]} headings @param {T[]} items @param {number} count @param {(item: T) => Child[]} cells @returns {Child} */
function section(title, headings, items, count, cells) {
  const rows = items.slice(0, MAX_LINES_PER_LIST).map((item, key) => ({ key, cells: cells(item) }));
  return (
    count > 0 && [
      h("h3", {}, `${say(title)}: ${count}`),
      table(headings, rows),
      count > rows.length && h("p.soft", {}, say("report.more", { count: count - rows.length })),
    ]
  );
}

/**
 * Names a contestant by both name and id, since an id may be made up and a name may be shared.
 * @param {Change} change @returns {string}
 */
const contestantOf = ({ participantId, displayName }) =>
  displayName === participantId ? displayName : `${displayName} (${participantId})`;

/**
 * Returns a row's cells. A figure that is 0 before and after is unused by the scoring rule, and is left out.
 * @param {TotalChange} change @returns {Child[]}
 */
function totalCells(change) {
  const both = [change.oldTotal, change.newTotal].map((total) => ({ ...total, penalty: Number(total.penaltyMinutes) }));
  const used = /** @type {const} */ (["solved", "penalty", "points"]).filter((name) =>
    both.some((total) => total[name]),
  );
  return [
    contestantOf(change),
    ...both.map((total) => used.map((name) => `${say(`total.${name}`)} ${total[name]}`).join(", ")),
  ];
}

/** @param {Report} report @returns {Part} */
export function reportBody(report) {
  const { gradedCount, unansweredCount, verdictChanges, verdictChangeCount } = report;
  const change = ["jury.contestant", "report.from", "report.to"];
  return h(
    "div.report",
    {},
    gradedCount > 0 && h("p", {}, say("report.graded", { count: gradedCount })),
    unansweredCount > 0 && h("p", {}, say("report.unanswered", { count: unansweredCount })),
    verdictChangeCount === 0 && h("p", {}, say("report.nothing")),
    section(
      "report.verdicts",
      ["jury.number", "jury.problem", ...change],
      verdictChanges,
      verdictChangeCount,
      (one) => [
        one.submissionId,
        one.problemId,
        contestantOf(one),
        verdictChip({ verdict: verdictWord(one.oldVerdict), points: one.oldPoints ?? null }),
        verdictChip({ verdict: verdictWord(one.newVerdict), points: one.newPoints ?? null }),
      ],
    ),
    section("report.totals", change, report.totalChanges, report.totalChangeCount, totalCells),
    section("report.ranks", change, report.rankChanges, report.rankChangeCount, (one) => [
      contestantOf(one),
      one.oldRank,
      one.newRank,
    ]),
    section("report.skipped", ["jury.number", "jury.reason"], report.skipped, report.skippedCount, (one) => [
      one.submissionId,
      say(`skipped.${one.reason.slice("SKIP_REASON_".length)}`),
    ]),
  );
}
