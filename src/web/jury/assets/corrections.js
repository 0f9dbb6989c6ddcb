// Rejudges and overrides. Each is previewed before it is applied.

import { verdictValue, verdictWord } from "./api.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { field, form, table, verdictChip } from "./pieces.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */

/**
 * @typedef {{participantId: string, displayName: string}} Change
 * @typedef {{solved: number, penaltyMinutes: string, points: number}} Total
 * @typedef {Change & {oldTotal: Total, newTotal: Total}} TotalChange
 * @typedef {object} Report
 * @property {number} gradedCount
 * @property {number} partlyGradedCount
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

/** The verdicts that can be given by hand. */
export const FINAL_VERDICTS = [
  "accepted",
  "wrong-answer",
  "incomplete",
  "malformed",
  "time-limit",
  "memory-limit",
  "runtime-error",
  "compile-error",
  "output-limit",
];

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
function reportBody(report) {
  const { gradedCount, partlyGradedCount, verdictChanges, verdictChangeCount } = report;
  const change = ["jury.contestant", "report.from", "report.to"];
  return h(
    "div.report",
    {},
    gradedCount > 0 && h("p", {}, say("report.graded", { count: gradedCount })),
    partlyGradedCount > 0 && h("p", {}, say("report.partly", { count: partlyGradedCount })),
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

/**
 * Previews a correction, and applies it if confirmed. Submissions may arrive in between, so the real changes are shown too.
 * @param {Office} office @param {string} method @param {object} request @returns {Promise<boolean>}
 */
async function previewAndApply(office, method, request) {
  const preview = await office.act(method, { ...request, dryRun: true });
  if (!preview || !(await ask(say("report.preview"), reportBody(preview.report), ["report.apply"]))) return false;
  const applied = await office.act(method, request);
  if (applied) ask(say("report.applied"), reportBody(applied.report), []);
  return Boolean(applied);
}

/** @param {Office} office @returns {Part} */
export function rejudgeForm(office) {
  const problems = office.overview.setup.problems.map(({ id }) => h("option", { key: id, value: id }, id));
  return form(
    "rejudge",
    ({ problem }) => previewAndApply(office, "Rejudge", { problemId: problem }),
    h(
      "p.line",
      {},
      h(
        "select",
        { name: "problem", "aria-label": say("jury.problem") },
        h("option", { value: "" }, say("jury.allProblems")),
        problems,
      ),
      h("button", { disabled: office.isBusy }, say("report.previewRejudge")),
    ),
  );
}

/** @param {Office} office @param {number} submission @returns {Part} */
export function overrideForm(office, submission) {
  const verdicts = FINAL_VERDICTS.map((verdict) => h("option", { value: verdict }, say(`verdict.${verdict}`)));
  return form(
    `override ${submission}`,
    ({ verdict, reason }) =>
      previewAndApply(office, "OverrideVerdict", { submissionId: submission, verdict: verdictValue(verdict), reason }),
    h(
      "p.line",
      {},
      h("select", { name: "verdict", "aria-label": say("jury.verdict") }, verdicts),
      field("reason", say("report.reason"), { required: true, maxlength: 4000, class: "spacer" }),
      h("button", {}, say("report.previewOverride")),
    ),
  );
}
