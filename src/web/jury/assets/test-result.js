// How a submission fared on one test, with all that the jury needs to see its mistake.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { excerpt, firstDifference, look, startOfText, testReason, toolWords } from "./findings.js";
import { EMPTY, indexOfPlace, markedPicture, picture, rules } from "./picture.js";
import { saveAs } from "./server.js";
import { saveWholeOutput } from "./whole-output.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @import {InFull} from "./submissions.js" */
/** @import {Excerpt, Puzzle, Test, TestFinding, WrongBoard} from "./types.js" */
/** @typedef {{test: Test, input: Excerpt, expected: Excerpt, solution: string | null, key: string | null}} FailedTest */

/** @param {string} label @param {Part} drawing @returns {Part} */
const captioned = (label, drawing) => h("div.excerpt", {}, h("small", {}, say(label)), drawing);

/** Without the puzzle and its solution, all that can be marked is what breaks a rule. @param {WrongBoard} board @returns {Child} */
function boardWithConflicts(board) {
  const places = [...board.changedGivens, ...[...board.repeats, ...board.violations].flatMap(({ places }) => places)];
  return [
    captioned("jury.conflicts", picture(board, { wrong: places.map((place) => indexOfPlace(place, board)) })),
    rules(board),
  ];
}

/** @param {Puzzle} puzzle @param {string} solution @param {WrongBoard | null} board @returns {Child} */
function boardBesideSolution(puzzle, solution, board) {
  const cells = board?.cells ?? "";
  const wrong = [...cells].flatMap((cell, index) => (cell === EMPTY || cell === solution[index] ? [] : [index]));
  return [
    h(
      "div.pair",
      {},
      board && captioned("jury.mistakes", picture(puzzle, { cells, wrong })),
      captioned("jury.solution", markedPicture(puzzle, solution)),
    ),
    rules(puzzle),
  ];
}

/** @param {Office} office @param {number[][]} digests @returns {Promise<BlobPart[]>} */
async function fetchChunks(office, digests) {
  const chunks = [];
  for (const digest of digests) {
    const { content } = await office.rpc("RunnerService/GetChunk", { digest: btoa(String.fromCharCode(...digest)) });
    chunks.push(Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0)));
  }
  return chunks;
}

/** @param {Office} office @param {InFull} submission @param {TestFinding} finding @returns {Part} */
export function testResult(office, { id, problem, failedTests }, finding) {
  const { test, wrongBoard, output, errorOutput, difference } = finding;
  const failed = failedTests.find((one) => one.test.number === test);
  const puzzle = failed?.test.puzzle;
  /** @param {string} label @param {string} name @param {() => Promise<void>} save @returns {Part} */
  const download = (label, name, save) => {
    const action = `Download ${id} ${test} ${name}`;
    return button(say(label), () => office.attempt(action, save), { disabled: office.underWay.has(action) });
  };
  /** @param {"input" | "answer"} part @param {string} extension @returns {Part} */
  const wholeTest = (part, extension) =>
    download("excerpt.saveWhole", part, async () => {
      const whole = await (await office.call(`submissions/${id}/tests/${test}`)).json();
      const pieces = whole.files ? await fetchChunks(office, whole.files[part].chunks) : [whole[part]];
      saveAs(`${problem}-${test}.${extension}`, new Blob(pieces));
    });
  // The jury's own runs are not on the contestant's personal puzzle.
  const canRunAgain = failed && !office.overview.setup.problems.find((one) => one.id === problem)?.personal;
  const wholeOutput = download("excerpt.runForWhole", "output", async () => {
    const { submission } = await office.rpc("ContestService/GetSubmission", { submissionId: id });
    await saveWholeOutput(office.token, problem, submission.program, test);
  });
  const drawings =
    puzzle && failed.solution
      ? boardBesideSolution(puzzle, failed.solution, wrongBoard)
      : [
          wrongBoard && boardWithConflicts(wrongBoard),
          puzzle
            ? captioned("jury.input", picture(puzzle))
            : failed && startOfText(say("jury.input"), failed.input, wholeTest("input", "in")),
          failed && startOfText(say("jury.expected"), failed.expected, wholeTest("answer", "ans")),
        ];
  return h(
    "div.test",
    { key: test, class: failed && "in-full" },
    h("p", {}, h("span.chip", { class: look(finding).state }, look(finding).sign), " ", testReason(finding)),
    firstDifference(difference, say("jury.output")),
    drawings,
    excerpt(say("jury.rightKey"), failed?.key),
    startOfText(say("jury.output"), output, canRunAgain && wholeOutput),
    startOfText(say("program.errors"), errorOutput),
    toolWords(finding),
  );
}
