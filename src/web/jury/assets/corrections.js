// The forms for rejudges and overrides, and for withdrawing a problem.

import { verdictValue } from "./api.js";
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { card, field, form } from "./pieces.js";
import { preview, previewPanel } from "./previews.js";
import { TextDraft } from "./text-draft.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office, Rejudge} from "./office.js" */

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

/** @param {Office} office @param {object} request @param {number} submission @returns {Promise<void>} */
export const rejudge = (office, request, submission = 0) => preview(office, { method: "Rejudge", request, submission });

/** @param {Office} office @param {Rejudge} state @returns {Part} */
function dueRejudge(office, state) {
  const request = { problemId: state.problem };
  return h(
    "p.line.problem-note",
    { key: state.problem, "data-rejudge": state.problem },
    say(state.programs > 0 ? "rejudge.progress" : "rejudge.outdated", state),
    button(say("rejudge.preview"), () => rejudge(office, request)),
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
  /** @param {Record<string, string>} fields @returns {Promise<void>} */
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
      h("button", {}, say("report.previewRejudge")),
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
    previewPanel(office),
    withdrawalForm(office, false),
    withdrawalForm(office, true),
  );

/** @param {Office} office @param {number} submission @returns {Part} */
export const takeOverrideOffButton = (office, submission) =>
  button(say("rejudge.takeOff"), () => rejudge(office, { overriddenSubmissionId: submission }, submission));

/** @param {Office} office @param {number} submission @returns {Part} */
export function overrideForm(office, submission) {
  const draft = new TextDraft(office, `override ${submission}`);
  const verdicts = FINAL_VERDICTS.map((verdict) => h("option", { value: verdict }, say(`verdict.${verdict}`)));
  /** @param {Record<string, string>} fields @returns {Promise<unknown>} */
  const send = ({ verdict, reason }) => {
    const request = { submissionId: submission, verdict: verdictValue(verdict), reason };
    return preview(office, { method: "OverrideVerdict", request, submission, onApplied: () => draft.discard() });
  };
  return form(
    `override ${submission}`,
    send,
    h(
      "p.line",
      {},
      h("select", { name: "verdict", "aria-label": say("jury.verdict") }, verdicts),
      field("reason", say("report.reason"), { required: true, maxlength: 4000, class: "spacer", ...draft.props() }),
      h("button", {}, say("report.previewOverride")),
    ),
  );
}
