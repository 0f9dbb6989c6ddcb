// The reports of copied answers and of similar programs.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { testLabel } from "./findings.js";
import { card, personLink, submissionLink, table } from "./pieces.js";
import { similarCard } from "./similar.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {List, Office, Problem} from "./office.js" */

/** Counts presses of Refresh. The search reads every wrong answer, so it is repeated only on request. */
let searchCount = 0;

/** @param {string} problemId @returns {List} */
const copiesIn = (problemId) => ({
  method: "AdminService/ListCopiedAnswers",
  request: { problemId },
  field: "copiedAnswers",
});

/** @param {Office} office @returns {Child} */
export function copiesView(office) {
  const { problems } = office.overview.setup;
  const hasPrograms = problems.some((problem) => problem.takesPrograms);
  const hasPersonal = problems.some((problem) => problem.personal);
  return [hasPrograms && similarCard(office), (hasPersonal || !hasPrograms) && copiedAnswersCard(office)];
}

/** @param {Office} office @returns {Part} */
function copiedAnswersCard(office) {
  /** @param {{submissionId: string, participantId: string, test: number, testName: string, ownerId: string}} copy @returns {{key: string, cells: Child[]}} */
  const row = ({ submissionId, participantId, test, testName, ownerId }) => ({
    key: `${submissionId} ${test}`,
    cells: [submissionLink(submissionId), personLink(participantId), testLabel(test, testName), personLink(ownerId)],
  });
  /** @param {any[]} copies @returns {Part} */
  const copyTable = (copies) =>
    table(["jury.number", "jury.contestant", "tests.label", "copies.owner"], copies.map(row));
  /** @param {Problem} problem @returns {Part} */
  const report = ({ id, title }) =>
    h(
      "div",
      { key: id },
      h("h3", {}, title),
      office.showList(`copies ${id}`, copiesIn(id), copyTable, String(searchCount)),
    );
  const personal = office.overview.setup.problems.filter((problem) => problem.personal);
  return card(
    "copies",
    say("jury.copies"),
    h(
      "p.line",
      {},
      say(personal.length ? "copies.text" : "copies.noProblem"),
      personal.length > 0 && button(say("jury.refresh"), () => searchCount++),
    ),
    personal.map(report),
  );
}
