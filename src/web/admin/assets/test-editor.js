// Corrects, adds or removes one test of a problem, and leads on to the rejudge.

import { listAll } from "./api.js";
import { address, button, goTo } from "./controls.js";
import { rejudge } from "./corrections.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { excerpt, testLabel } from "./findings.js";
import { withLineEnd } from "./new-problem.js";
import { contestId, redraw } from "./page.js";
import { card } from "./pieces.js";
import { remarkList } from "./remarks.js";
import { Refusal } from "./server.js";
import { TypedForm, besideEachOther } from "./typed-form.js";
import { slowRpc, testToSend } from "./upload.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @typedef {{number: number, name: string, input: string, answer: string, visibility: string, group: string, files?: object, readOptions?: object, markedLines?: object}} Test */

const SAMPLE = "TEST_VISIBILITY_SAMPLE";
const NEW = "new";

/**
 * Replaces all the tests, unless somebody else has since they were read.
 * @param {Office} office @param {any} problem @param {object[]} tests @returns {Promise<void>}
 */
async function replaceTests(office, problem, tests) {
  const problemId = problem.id;
  const current = await office.rpc("ContestService/GetProblem", { problemId });
  if (current.problem.revision !== problem.revision) throw new Refusal(409, "CHANGED_MEANWHILE", "");
  const reply = await slowRpc("AdminService/ReplaceTests", office.token, {
    contestId,
    problemId,
    tests: tests.map(testToSend),
  });
  const warnings = [...reply.warnings, ...reply.correctionWarnings];
  if (warnings.length) office.tell(`problem ${problemId}`, () => remarkList(warnings));
}

/** @param {Office} office @param {any} problem @param {Test[]} tests @param {Test | undefined} stored None for a new test. @returns {Part} */
function testForm(office, problem, tests, stored) {
  const isText = problem.kind === "PROBLEM_KIND_TEXT";
  // A test that is added or made graded is like the last graded one.
  const model = tests.filter((test) => test.visibility !== SAMPLE).at(-1);
  const index = stored ? tests.indexOf(stored) : tests.length;
  const initial = {
    input: stored?.input ?? "",
    answer: (isText && stored?.answer) || "",
    isSample: stored?.visibility === SAMPLE,
  };
  // Removing a test renumbers the later ones, whose drafts must not pass to their neighbours.
  const formName = `test ${problem.id} ${stored ? `${stored.number} of ${tests.length}` : NEW}`;
  const form = new TypedForm(formName, initial, (path) => path.replace(`tests.${index}.`, ""));
  const save = async () => {
    const { input, answer, isSample } = form.values;
    const like = stored && stored.visibility !== SAMPLE ? stored : model;
    // The judge works out a sudoku's answer, so the earlier answer holds only for the earlier puzzle.
    const keepsAnswer = stored && !isText && !answer.trim() && input === stored.input;
    const changed = {
      name: stored?.name,
      readOptions: (stored ?? model)?.readOptions,
      input: withLineEnd(input),
      answer: keepsAnswer ? stored.answer : withLineEnd(answer),
      ...(isSample
        ? { visibility: SAMPLE }
        : { visibility: like?.visibility, group: like?.group, markedLines: like?.markedLines }),
    };
    await replaceTests(office, problem, [...tests.slice(0, index), changed, ...tests.slice(index + 1)]);
    if (!stored) goTo({ test: String(index + 1) });
  };
  const remove = async () => {
    if (!(await ask(say("problems.removeTest"), h("p", {}, say("problems.removeTestText")), ["problems.removeTest"])))
      return;
    await form.send(() =>
      replaceTests(
        office,
        problem,
        tests.filter((test) => test !== stored),
      ),
    );
  };
  const removeButton = stored && button(say("problems.removeTest"), remove);
  if (stored?.files) {
    const starts = h(
      "div.pair",
      {},
      excerpt(say("form.input"), stored.input),
      excerpt(say("form.answer"), stored.answer),
    );
    return h("div", {}, h("p.soft", {}, say("problems.largeTest")), starts, removeButton, form.fault("tests"));
  }
  const fields = [
    besideEachOther(
      form.textarea("input", { rows: 8, wrap: "off" }),
      form.textarea("answer", {
        rows: 8,
        wrap: "off",
        words: isText ? "answer" : "solution",
        placeholder: !isText && stored?.answer,
      }),
    ),
    form.checkbox("isSample"),
  ];
  return form.element(stored ? "problems.saveTest" : "problems.addTest", save, fields, removeButton);
}

/** @param {Office} office @param {any} problem @returns {Child} */
function dueRejudge(office, problem) {
  const due = office.overview.rejudges.find((state) => state.problem === problem.id);
  const goOn = () => {
    goTo({ view: "overview", problem: "", test: "" });
    rejudge(office, { problemId: problem.id });
    redraw(() => document.getElementById("corrections")?.scrollIntoView());
  };
  return (
    due &&
    h("p.line.problem-note", {}, say("rejudge.outdated", due), button(say("problems.rejudge"), goOn, { class: "main" }))
  );
}

/** @param {Office} office @param {any} problem @returns {Part} */
export function testsCard(office, problem) {
  /** @param {Test[]} tests @returns {Child} */
  const draw = (tests) => {
    const wanted = address().get("test");
    const stored = wanted === NEW ? undefined : (tests.find(({ number }) => String(number) === wanted) ?? tests[0]);
    /** @param {Test} test @returns {Part} */
    const option = ({ number, name, visibility }) =>
      h(
        "option",
        { value: number },
        say(visibility === SAMPLE ? "sheet.sample" : "reason.test", { test: testLabel(number, name) }),
      );
    const onchange = (/** @type {Event} */ event) =>
      goTo({ test: /** @type {HTMLSelectElement} */ (event.target).value });
    const props = { name: "test", "aria-label": say("tests.label"), value: String(stored?.number ?? NEW), onchange };
    return [
      h("select", props, tests.map(option), h("option", { value: NEW }, say("problems.newTest"))),
      testForm(office, problem, tests, stored),
    ];
  };
  const load = () => listAll("ContestService/ListTests", office.token, "tests", { problemId: problem.id });
  // The revision is in the key, so that no form is drawn for tests that have been replaced.
  const tests = office.show("tests", `${problem.id} ${problem.revision}`, load, draw, "");
  return card("tests", say("jury.tests"), dueRejudge(office, problem), tests);
}
