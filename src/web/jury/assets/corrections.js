// Rejudges and overrides, which are previewed before they are applied, and withdrawing a problem.

import { verdictValue, verdictWord } from "./api.js";
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { redraw } from "./page.js";
import { card, field, form, table, verdictChip } from "./pieces.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office, Rejudge} from "./office.js" */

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
  "void",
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

/**
 * Shows a preview, and applies it if confirmed. Submissions may arrive in between, so the real ranks are shown too.
 * @param {Office} office @param {Report} preview @param {string} method @param {object} request @returns {Promise<boolean>}
 */
async function confirmAndApply(office, preview, method, request) {
  if (!(await ask(say("report.preview"), reportBody(preview), ["report.apply"]))) return false;
  const applied = await office.act(method, request);
  if (applied) ask(say("report.applied"), reportBody(applied.report), []);
  return Boolean(applied);
}

/** Whether a preview is being made. It may wait long for programs, so other actions go on meanwhile. */
let isPreviewing = false;

/** @param {Office} office @param {object} request @returns {Promise<boolean>} */
async function rejudge(office, request) {
  isPreviewing = true;
  const preview = await office.attemptAlongside(() => office.rpc("AdminService/Rejudge", { ...request, dryRun: true }));
  isPreviewing = false;
  redraw();
  if (!preview) return false;
  const { report, previewId } = preview;
  if (!report.needsChoice) return confirmAndApply(office, report, "Rejudge", { ...request, previewId });
  const question = h("p", {}, say("rejudge.choose", { count: report.unansweredCount }));
  const choice = await ask(say("rejudge.unanswered"), question, ["rejudge.keep", "rejudge.fail"]);
  const unanswered = choice === "rejudge.keep" ? "UNANSWERED_KEEP" : "UNANSWERED_FAIL";
  return choice !== null && rejudge(office, { ...request, unanswered });
}

/** @param {Office} office @param {Rejudge} state @returns {Part} */
function dueRejudge(office, state) {
  const request = { problemId: state.problem };
  return h(
    "p.line.problem-note",
    { key: state.problem, "data-rejudge": state.problem },
    say(state.programs > 0 ? "rejudge.progress" : "rejudge.outdated", state),
    button(say("rejudge.preview"), () => rejudge(office, request), { disabled: isPreviewing }),
    state.programs > 0 && button(say("rejudge.cancel"), () => office.act("CancelRejudge", request)),
  );
}

/** @param {string} name @param {Record<string, string>} options Each value, with the key of its message. @returns {Part} */
function choice(name, options) {
  const items = Object.entries(options).map(([value, key]) => h("option", { value }, say(key)));
  const select = h("select", { name }, h("option", { value: "" }, say("rejudge.asBefore")), items);
  return h("label.line", {}, say(`rejudge.${name}`), select);
}

/** @param {{id: string}[]} problems @param {Child} first @returns {Part} */
function problemSelect(problems, first = null) {
  const options = problems.map(({ id }) => h("option", { key: id, value: id }, id));
  return h("select", { name: "problem", "aria-label": say("jury.problem") }, first, options);
}

/** @param {Office} office @returns {Part} */
function rejudgeForm(office) {
  /** @param {Record<string, string>} fields @returns {Promise<boolean>} */
  const send = ({ problem, puzzles, unanswered }) =>
    rejudge(office, {
      problemId: problem,
      correctedOnly: puzzles ? puzzles === "corrected" : undefined,
      unanswered: unanswered || undefined,
    });
  return form(
    "rejudge",
    send,
    h(
      "p.line",
      {},
      problemSelect(office.overview.setup.problems, h("option", { value: "" }, say("jury.allProblems"))),
      h("button", { disabled: isPreviewing }, say("report.previewRejudge")),
    ),
    h(
      "details",
      {},
      h("summary", {}, say("rejudge.choices")),
      choice("puzzles", { either: "rejudge.either", corrected: "rejudge.correctedOnly" }),
      choice("unanswered", { UNANSWERED_KEEP: "rejudge.keep", UNANSWERED_FAIL: "rejudge.fail" }),
    ),
  );
}

/** @param {Office} office @param {boolean} undo @returns {Child} */
function withdrawalForm(office, undo) {
  const action = undo ? "withdraw.undo" : "withdraw.withdraw";
  const problems = office.overview.setup.problems.filter(({ withdrawn }) => withdrawn === undo);
  /** @param {Record<string, string>} fields @returns {Promise<unknown>} */
  const send = async ({ problem }) =>
    (await ask(problem, h("p", {}, say(`${action}Text`)), [action])) &&
    office.act("WithdrawProblem", { problemId: problem, undo });
  const line = h("p.line", {}, problemSelect(problems), h("button", {}, say(action)));
  return problems.length > 0 && form(undo ? "bring-back" : "withdraw", send, line);
}

/** @param {Office} office @returns {Part} */
export const correctionsCard = (office) =>
  card(
    "corrections",
    say("rejudge.title"),
    office.overview.rejudges.map((state) => dueRejudge(office, state)),
    rejudgeForm(office),
    withdrawalForm(office, false),
    withdrawalForm(office, true),
  );

/** @param {Office} office @param {number} submission @returns {Part} */
export const takeOverrideOffButton = (office, submission) =>
  button(say("rejudge.takeOff"), () => rejudge(office, { overriddenSubmissionId: submission }), {
    disabled: isPreviewing,
  });

/** @param {Office} office @param {number} submission @returns {Part} */
export function overrideForm(office, submission) {
  const verdicts = FINAL_VERDICTS.map((verdict) => h("option", { value: verdict }, say(`verdict.${verdict}`)));
  /** @param {Record<string, string>} fields @returns {Promise<unknown>} */
  const send = async ({ verdict, reason }) => {
    const request = { submissionId: submission, verdict: verdictValue(verdict), reason };
    const preview = await office.act("OverrideVerdict", { ...request, dryRun: true });
    return preview && confirmAndApply(office, preview.report, "OverrideVerdict", request);
  };
  return form(
    `override ${submission}`,
    send,
    h(
      "p.line",
      {},
      h("select", { name: "verdict", "aria-label": say("jury.verdict") }, verdicts),
      field("reason", say("report.reason"), { required: true, maxlength: 4000, class: "spacer" }),
      h("button", {}, say("report.previewOverride")),
    ),
  );
}
