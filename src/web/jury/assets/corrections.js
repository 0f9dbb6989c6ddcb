// Rejudges and overrides. Each is previewed before it is applied.

import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { field, form, table, verdictChip } from "./pieces.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */

/** @template T @typedef {{lines: T[], count: number}} Start */
/** @template T @typedef {{participant: string, from: T, to: T}} Change */
/**
 * @typedef {{solved: number, penalty: number, points: number}} Score
 * @typedef {object} Report
 * @property {number} gradedCount
 * @property {number} partlyGradedCount
 * @property {Start<Change<{verdict: string, points: number | null}> & {submission: number, problem: string}>} verdicts
 * @property {Start<Change<Score>>} totals
 * @property {Start<Change<number>>} ranks
 * @property {Start<{submission: number, reason: string}>} skipped
 */

/** Those that can be given by hand. */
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

/** @template T @param {string} title @param {string[]} headings @param {Start<T>} list @param {(line: T) => Child[]} cells @returns {Child} */
function section(title, headings, { lines, count }, cells) {
  return (
    count > 0 && [
      h("h3", {}, `${say(title)}: ${count}`),
      table(
        headings,
        lines.map((line, key) => ({ key, cells: cells(line) })),
      ),
      count > lines.length && h("p.soft", {}, say("report.more", { count: count - lines.length })),
    ]
  );
}

/** A figure that the scoring rule does not use is 0 in both. @param {Change<Score>} change @returns {Child[]} */
function totalCells({ participant, from, to }) {
  const totals = /** @type {const} */ (["solved", "penalty", "points"]).filter((total) => from[total] || to[total]);
  return [
    participant,
    ...[from, to].map((score) => totals.map((total) => `${say(`total.${total}`)} ${score[total]}`).join(", ")),
  ];
}

/** @param {Report} report @returns {Part} */
function reportBody({ gradedCount, partlyGradedCount, verdicts, totals, ranks, skipped }) {
  const change = ["jury.contestant", "report.from", "report.to"];
  return h(
    "div.report",
    {},
    gradedCount > 0 && h("p", {}, say("report.graded", { count: gradedCount })),
    partlyGradedCount > 0 && h("p", {}, say("report.partly", { count: partlyGradedCount })),
    verdicts.count === 0 && h("p", {}, say("report.nothing")),
    section("report.verdicts", ["jury.number", "jury.problem", ...change], verdicts, (line) => [
      line.submission,
      line.problem,
      line.participant,
      verdictChip(line.from),
      verdictChip(line.to),
    ]),
    section("report.totals", change, totals, totalCells),
    section("report.ranks", change, ranks, ({ participant, from, to }) => [participant, from, to]),
    section("report.skipped", ["jury.number", "jury.reason"], skipped, ({ submission, reason }) => [
      submission,
      say(`skipped.${reason}`),
    ]),
  );
}

/** Submissions may arrive after the preview, so what was really changed is shown too. @param {Office} office @param {string} action @param {object} fields @returns {Promise<boolean>} */
async function previewAndApply(office, action, fields) {
  const preview = await office.act(action, { ...fields, apply: false });
  if (!preview || !(await ask(say("report.preview"), reportBody(preview.report), ["report.apply"]))) return false;
  const applied = await office.act(action, { ...fields, apply: true });
  if (applied) ask(say("report.applied"), reportBody(applied.report), []);
  return Boolean(applied);
}

/** @param {Office} office @returns {Part} */
export function rejudgeForm(office) {
  const problems = office.overview.setup.problems.map(({ id }) => h("option", { key: id, value: id }, id));
  return form(
    "rejudge",
    ({ problem }) => previewAndApply(office, "rejudge", { problem: problem || null }),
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
    ({ verdict, reason }) => previewAndApply(office, "override", { submission, verdict, reason }),
    h(
      "p.line",
      {},
      h("select", { name: "verdict", "aria-label": say("jury.verdict") }, verdicts),
      field("reason", say("report.reason"), { required: true, maxlength: 4000, class: "spacer" }),
      h("button", {}, say("report.previewOverride")),
    ),
  );
}
