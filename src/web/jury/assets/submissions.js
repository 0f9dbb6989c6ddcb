// Everybody's submissions as they arrive, and one in full.

import { entryOf, verdictValue } from "./api.js";
import { anyOf } from "./attributes.js";
import { address, settingChoice } from "./controls.js";
import { FINAL_VERDICTS, overrideForm, takeOverrideOffButton } from "./corrections.js";
import { h } from "./dom.js";
import { downloadButton } from "./exports.js";
import { excerpt, inRows, judgesWords, testLabel, usage } from "./findings.js";
import { attributeChoosers, card, personLink, problemChooser, submissionLink, table, verdictChip } from "./pieces.js";
import { previewPanel } from "./previews.js";
import { testResult } from "./test-result.js";
import { contestTime, dateAndTime } from "./times.js";
import { say } from "./words.js";

/** @import {Submission} from "./api.js" */
/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @import {Entry, Findings} from "./types.js" */
/** @import {FailedTest} from "./test-result.js" */

/**
 * @typedef {Entry & {participant: string, name: string, language: string | null}} Line
 * @typedef {{time: number, verdict: string, message: string, revision: number, overridden: boolean}} Judgement
 * @typedef {Line & Findings & {source: string | null, answers: {test: number, name: string, text: string}[], judgements: Judgement[], failedTests: FailedTest[]}} InFull
 */

/** Lists the submissions, newest first. @param {Office} office @param {object} filter @returns {Child} */
export function submissionList(office, filter) {
  /** @param {Submission} submission @returns {{key: string, cells: Child[]}} */
  const row = (submission) => ({
    key: submission.id,
    cells: [
      submissionLink(submission.id),
      contestTime(Date.parse(submission.submitTime), office.overview.contest),
      personLink(submission.participantId, submission.displayName),
      submission.problemId,
      submission.language,
      verdictChip(entryOf(submission)),
    ],
  });
  const headings = ["jury.number", "jury.time", "jury.contestant", "jury.problem", "program.language", "jury.verdict"];
  const list = {
    method: "ContestService/ListSubmissions",
    request: { ...filter, newestFirst: true },
    field: "submissions",
  };
  return office.showList("submissions", list, (submissions) => table(headings, submissions.map(row)));
}

/** @param {Office} office @returns {Part} */
function listWithFilters(office) {
  const { problems, languages } = office.overview.setup;
  const verdict = address().get("verdict");
  const filter = {
    problemId: address().get("problem"),
    verdict: verdict ? verdictValue(verdict) : null,
    language: address().get("language"),
  };
  const verdicts = [...FINAL_VERDICTS, "pending", "judge-error"].map((value) => ({
    value,
    label: say(`verdict.${value}`),
  }));
  return card(
    "submissions",
    say("jury.submissions"),
    h(
      "p.line",
      {},
      problemChooser(problems, say("jury.allProblems")),
      settingChoice("verdict", say("jury.allVerdicts"), verdicts),
      languages.length > 0 &&
        settingChoice(
          "language",
          say("jury.allLanguages"),
          languages.map((value) => ({ value, label: value })),
        ),
      attributeChoosers(office),
      h("span.spacer"),
      downloadButton(office, "submissions", { submissions: filter }),
    ),
    submissionList(office, { ...filter, anyOf: anyOf() }),
  );
}

/** @param {Office} office @param {InFull} one @returns {Child} */
function inFull(office, one) {
  /** @param {Judgement} judgement @param {number} key @returns {{key: number, cells: Child[]}} */
  const row = ({ time, verdict, message, revision, overridden }, key) => ({
    key,
    cells: [
      dateAndTime(time),
      overridden ? say("nav.jury") : say("jury.revision", { revision }),
      verdictChip({ verdict, points: null }),
      overridden
        ? h("span.text", {}, message)
        : verdict === "compile-error"
          ? h("pre", {}, message)
          : judgesWords(message),
    ],
  });
  const answers = one.answers.map(({ test, name, text }) =>
    excerpt(test ? say("reason.test", { test: testLabel(test, name) }) : say("sheet.answer"), inRows(text.trimEnd())),
  );
  return [
    card(
      "submission",
      say("history.submission", { id: one.id, problem: one.problem }),
      h(
        "p.line",
        {},
        personLink(one.participant, one.name),
        contestTime(one.time, office.overview.contest),
        verdictChip(one),
      ),
      usage(one),
      table(["jury.time", "jury.judgedBy", "jury.verdict", "jury.reason"], one.judgements.map(row)),
      one.judgements.at(-1)?.overridden && h("p", {}, takeOverrideOffButton(office, one.id)),
      overrideForm(office, one.id),
      previewPanel(office, one.id),
    ),
    one.source !== null && card("source", say("history.source"), excerpt(one.language ?? "", one.source)),
    one.tests.length > 0 &&
      card(
        "results",
        say("jury.tests"),
        h(
          "div.tests",
          {},
          one.tests.map((finding) => testResult(office, one, finding)),
        ),
      ),
    answers.length > 0 && card("answers", say("play.answers"), h("div.pair", {}, answers)),
  ];
}

/** @param {Office} office @returns {Child} */
export function submissionsView(office) {
  const id = Number(address().get("submission"));
  return id
    ? office.showRendered("submission", `submissions/${id}`, (one) => inFull(office, one))
    : listWithFilters(office);
}
