// Runs the jury's own programs on a problem's tests, and says whether each gets the verdict that it should.

import { verdictWord } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { judgesWords, usage } from "./findings.js";
import { dropPrograms, keepPrograms, keptPrograms, programKey } from "./kept-programs.js";
import { KNOWN_LANGUAGES } from "./languages.js";
import { contestId, redraw } from "./page.js";
import { card, table, verdictChip } from "./pieces.js";
import { causeOf } from "./remarks.js";
import { Refusal } from "./server.js";
import { TypedForm } from "./typed-form.js";
import { contentOf, slowRpc } from "./upload.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {JuryProgram} from "./kept-programs.js" */
/** @import {Office} from "./office.js" */

/** The reply to each program's last run or its refusal, by the problem's state and the program. @type {Map<string, any>} */
const outcomes = new Map();

/** @param {any} problem @param {JuryProgram} program @returns {string} */
const outcomeKey = ({ revision, timeLimitMs, memoryLimitMb }, program) =>
  JSON.stringify([revision, timeLimitMs, memoryLimitMb, program.problemId, program.program]);

/** @param {any} problem @param {File} file @returns {Promise<JuryProgram>} */
async function programIn(problem, file) {
  const extension = file.name.replace(/.*\./, "").toLowerCase();
  const fitting = problem.languages.filter((/** @type {string} */ id) =>
    KNOWN_LANGUAGES[id]?.extensions.includes(extension),
  );
  const language = fitting.includes("python") ? "python" : (fitting[0] ?? extension);
  const program = { language, source: await contentOf("programs", file) };
  return { problemId: problem.id, name: file.name, program, expectedVerdicts: [] };
}

/** @param {Office} office @param {any} problem @param {JuryProgram[]} programs @returns {Promise<void>} */
async function runAll(office, problem, programs) {
  programs.forEach((one) => outcomes.delete(outcomeKey(problem, one)));
  for (const one of programs) {
    const request = { contestId, problemId: problem.id, program: one.program, asSubmission: true };
    const run = slowRpc("ContestService/TryProgram", office.token, request);
    outcomes.set(
      outcomeKey(problem, one),
      await run.catch((error) => (error instanceof Refusal ? error : Promise.reject(error))),
    );
    redraw();
  }
}

/** @param {JuryProgram} program @param {any} outcome @returns {Child} */
function outcomeOf({ expectedVerdicts }, outcome) {
  if (outcome instanceof Refusal)
    return h("span.text", {}, outcome.reason === "NO_RUNNER" ? say("problems.noRunner") : causeOf(outcome));
  const { verdict, message, usage: used } = outcome;
  const isUnexpected = expectedVerdicts.length > 0 && !expectedVerdicts.includes(verdict);
  const expected = say(`verdict.${verdictWord(expectedVerdicts[0] ?? verdict)}`);
  const figures = used && { cpu_time_ms: used.timeMs, memory_bytes: Number(used.memoryBytes) };
  return [
    verdictChip({ verdict: verdictWord(verdict), points: null }),
    expectedVerdicts.length > 0 && [
      " ",
      h(
        isUnexpected ? "mark" : "small.soft",
        {},
        isUnexpected ? say("problems.unexpected", { expected }) : say("problems.expected"),
      ),
    ],
    verdict === "VERDICT_COMPILE_ERROR"
      ? h("pre", {}, message)
      : verdict !== "VERDICT_ACCEPTED" && h("div", {}, h("span.text", {}, judgesWords(message))),
    usage({ verdict, note: null, tests: [], usage: figures }),
  ];
}

/** @param {Office} office @param {any} problem @returns {Part} */
export function juryProgramsCard(office, problem) {
  const form = new TypedForm(`programs ${problem.id}`, {});
  const programs = keptPrograms(contestId).filter(({ problemId }) => problemId === problem.id);
  const addChosen = () =>
    form.attempt(async () => {
      const added = await Promise.all(form.filesIn("programs").map((file) => programIn(problem, file)));
      keepPrograms(contestId, added);
      form.discard();
      await runAll(office, problem, added);
    });
  const rows = programs.map((program) => {
    const outcome = outcomes.get(outcomeKey(problem, program));
    const remove = () => dropPrograms(contestId, (one) => programKey(one) === programKey(program));
    const removeButton = button("✕", remove, { "aria-label": say("problems.removeProgram") });
    return { key: programKey(program), cells: [program.name, outcome && outcomeOf(program, outcome), removeButton] };
  });
  const fields = [
    rows.length > 0 && table(["field.source", "jury.verdict", ""], rows),
    form.file("programs", { multiple: true }, addChosen),
  ];
  return card(
    "jury-programs",
    say("problems.programs"),
    form.element("problems.run", () => runAll(office, problem, programs), fields),
  );
}
