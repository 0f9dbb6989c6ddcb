// How hard a problem's puzzles are for a person, and the points that would suit them.

import { listAll, rpc } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @typedef {{rating: number, hardestStep: string, difficulty: string}} Rating */

/** People's times grow about as the rating's square root, and a minute of work should earn the same on every puzzle. */
const POINTS_PER_ROOT = 4;
const POINTS_ROUNDED_TO = 5;

/** Returns none if some graded test has no rating. @param {Office} office @param {any} problem @returns {Promise<Rating[]>} */
async function ratingsOf(office, problem) {
  const tests = await listAll("ContestService/ListTests", office.token, "tests", { problemId: problem.id });
  const graded = tests.filter(({ visibility }) => visibility !== "TEST_VISIBILITY_SAMPLE");
  if (graded.some(({ puzzle }) => puzzle)) return [];
  const boards = graded.flatMap(({ boards }) => boards);
  const { results } = await rpc("CheckerService/Rate", office.token, { boards });
  return results.every((/** @type {any} */ { count }) => count === "SOLUTION_COUNT_ONE") ? results : [];
}

/** Converts `SOLVING_STEP_BOX_SINGLE` to `box-single`. @param {string} value @param {string} enumName @returns {string} */
const wordOf = (value, enumName) =>
  value
    .slice(enumName.length + 1)
    .toLowerCase()
    .replace("_", "-");

/** @param {Office} office @param {any} problem @returns {Child} */
export function difficultyNote(office, problem) {
  if (problem.kind !== "PROBLEM_KIND_SOLVE" || problem.languages.length > 0) return null;
  /** @param {Rating[]} ratings @returns {Child} */
  const draw = (ratings) => {
    if (ratings.length === 0) return h("p.soft", {}, say("rating.none"));
    const hardest = ratings.reduce((one, other) => (other.rating > one.rating ? other : one));
    const sum = ratings.reduce((total, { rating }) => total + rating, 0);
    const worth = ratings.reduce((total, { rating }) => total + POINTS_PER_ROOT * Math.sqrt(rating), 0);
    const points = POINTS_ROUNDED_TO * Math.max(1, Math.round(worth / POINTS_ROUNDED_TO));
    const words = {
      level: say(`difficulty.${wordOf(hardest.difficulty, "DIFFICULTY")}`),
      rating: Math.round(sum),
      step: say(`step.${wordOf(hardest.hardestStep, "SOLVING_STEP")}`),
    };
    const usePoints = () => office.act("UpdateProblem", { problem: { id: problem.id, points }, updateMask: "points" });
    const isOffered = office.overview.setup.countsPoints && problem.effectivePoints !== points;
    return h(
      "p.line",
      {},
      say("rating.line", words),
      isOffered && button(say("rating.usePoints", { points }), usePoints),
    );
  };
  const load = () => ratingsOf(office, problem);
  return h("div", { id: "difficulty" }, office.show("rating", `${problem.id} ${problem.revision}`, load, draw, ""));
}
