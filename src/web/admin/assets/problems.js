// The contest's problems, and the page of one: its preview, settings, tests and the jury's programs.

import { listAll } from "./api.js";
import { address, button, goTo } from "./controls.js";
import { ask } from "./dialog.js";
import { difficultyNote } from "./difficulty.js";
import { h } from "./dom.js";
import { excerpt } from "./findings.js";
import { juryProgramsCard } from "./jury-programs.js";
import { dropPrograms } from "./kept-programs.js";
import { programmingLanguageName } from "./languages.js";
import { newProblemCard } from "./new-problem.js";
import { contestId } from "./page.js";
import { markedPicture, rules } from "./picture.js";
import { card, table, viewLink } from "./pieces.js";
import { problemSettingsCard } from "./problem-settings.js";
import { call } from "./server.js";
import { statement } from "./statement.js";
import { testsCard } from "./test-editor.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @import {Sheet, Test} from "./types.js" */

const MAX_TESTS_PREVIEWED = 6;

/** A link that opens a problem. @param {Child} label @param {string} problem @returns {Part} */
const problemLink = (label, problem) => viewLink(label, { view: "problems", problem });

/** @param {Office} office @param {any} problem @returns {Child} */
function deleteButton(office, { id, title }) {
  const remove = async () => {
    if (!(await ask(title, h("p", {}, say("problems.deleteText")), ["problems.delete"]))) return;
    if (!(await office.act("DeleteProblem", { problemId: id }))) return;
    dropPrograms(contestId, ({ problemId }) => problemId === id);
    goTo({ problem: "" });
  };
  return button(say("problems.delete"), remove);
}

/** @param {Office} office @param {any[]} problems @returns {Child} */
function problemTable(office, problems) {
  const { countsPoints } = office.overview.setup;
  const rows = problems.map((problem) => ({
    key: problem.id,
    cells: [
      problem.id,
      [
        problemLink(problem.title, problem.id),
        problem.withdrawn && [" ", h("span.chip.failed", {}, say("play.withdrawnTab"))],
      ],
      ...(countsPoints ? [problem.effectivePoints] : []),
      problem.testCount,
      problem.languages.map(programmingLanguageName).join(", "),
      deleteButton(office, problem),
    ],
  }));
  const headings = [
    "form.problemId",
    "form.title",
    ...(countsPoints ? ["form.points"] : []),
    "fact.tests",
    "fact.languages",
    "",
  ];
  return problems.length ? table(headings, rows) : h("p.soft", {}, say("obstacle.NO_PROBLEMS"));
}

/** Draws the sheet with the contestants' own code, and the tests that they would answer. @param {Office} office @param {any} problem @returns {Part} */
function preview(office, problem) {
  const path = `/parts/${encodeURIComponent(contestId)}/booklet/${encodeURIComponent(problem.id)}`;
  const tab = { maxTries: problem.effectiveMaxTries ?? null, voidCount: 0 };
  /** @param {Sheet} sheet @returns {Child} */
  const draw = (sheet) => {
    const answered = sheet.form ? sheet.tests.filter((test) => !test.isSample) : [];
    /** @param {Test} test @returns {Part} */
    const figure = ({ puzzle, caption, input }) =>
      h(
        "div",
        {},
        puzzle
          ? [markedPicture(puzzle), answered.length > 1 && rules(puzzle, caption)]
          : excerpt(say("sheet.input"), input),
      );
    return [
      statement(office.token, office.overview.contest, tab, sheet),
      answered.length > 0 && h("div.card.previewed", {}, answered.slice(0, MAX_TESTS_PREVIEWED).map(figure)),
      problem.personal && h("p.soft", {}, say("problems.personal")),
    ];
  };
  const load = async () => (await call(path, office.token)).json();
  const sheet = office.show("sheet", problem.id, load, draw, JSON.stringify(problem));
  return h(
    "section",
    { id: "sheet-preview" },
    h("h3.soft", {}, say("problems.preview")),
    sheet,
    difficultyNote(office, problem),
  );
}

/** @param {Office} office @param {any} problem @returns {Child} */
const problemPage = (office, problem) => [
  h(
    "p.line",
    {},
    viewLink(say("problems.all"), { view: "problems" }, {}),
    h("span.spacer"),
    deleteButton(office, problem),
  ),
  h(
    "div.columns",
    { key: problem.id },
    preview(office, problem),
    h(
      "div",
      {},
      testsCard(office, problem),
      problem.languages.length > 0 && juryProgramsCard(office, problem),
      problemSettingsCard(office, problem),
    ),
  ),
];

/** @param {Office} office @returns {Child} */
export function problemsView(office) {
  const wanted = address().get("problem") ?? "";
  /** @param {any[]} problems @returns {Child} */
  const draw = (problems) => {
    const problem = problems.find(({ id }) => id === wanted);
    if (problem) return problemPage(office, problem);
    const ids = problems.map(({ id }) => id);
    return [card("problems", say("jury.problems"), problemTable(office, problems)), newProblemCard(office, ids)];
  };
  return office.show("problems", wanted, () => listAll("ContestService/ListProblems", office.token, "problems"), draw);
}
