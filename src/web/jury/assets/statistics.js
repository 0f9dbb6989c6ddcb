// Plots of the submissions over time, by problem and by test, including the frozen verdicts, and the practice after them.

import { listAll, verdictWord } from "./api.js";
import { anyOf, chosenAttributes } from "./attributes.js";
import { address, button } from "./controls.js";
import { h } from "./dom.js";
import { testLabel } from "./findings.js";
import { attributeChoosers, card, personLink, problemChooser, table } from "./pieces.js";
import { contestTime } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @import {Contest} from "./times.js" */

/**
 * @typedef {{id: string, contestants: number, solvers: number, tries: number, firstSolver: string | null, firstSolverName: string | null}} ProblemFigures
 * @typedef {{start: number, accepted: number, other: number}} Period
 * @typedef {{test: number, testName: string, group: string, passedCount: number, failedCount: number, failedContestantCount: number, failures: {verdict: string, count: number}[]}} TestFigures
 */

/** Counts presses of Refresh. Counting by test reads every judgement, so it is repeated only on request. */
let recountCount = 0;

/**
 * A bar in two parts, each sized as a share of `most`.
 * @param {number} good @param {number} bad @param {number} most @param {string} [title] @returns {Part}
 */
function bar(good, bad, most, title) {
  /** @param {string} kind @param {number} count @returns {Part} */
  const part = (kind, count) =>
    h("i", { class: kind, style: { "flex-basis": `${(100 * count) / Math.max(most, 1)}%` } });
  return h("span.stack", { title }, part("good", good), part("bad", bad));
}

/** @param {Period[]} periods @param {Contest} contest @returns {Part} */
function timeline(periods, contest) {
  const most = Math.max(...periods.map(({ accepted, other }) => accepted + other));
  /** @param {Period} period @returns {Part} */
  const column = ({ start, accepted, other }) =>
    bar(accepted, other, most, `${contestTime(start, contest)}: ✓ ${accepted}, ✗ ${other}`);
  const marks = [contest.start, (contest.start + contest.end) / 2, contest.end].map((time) =>
    h("span", {}, contestTime(time, contest)),
  );
  return h(
    "figure",
    {},
    h(
      "p.line.soft",
      {},
      h("i.key.good"),
      say("verdict.accepted"),
      h("i.key.bad"),
      say("statistics.others"),
      h("span.spacer"),
      say("statistics.most", { count: most }),
    ),
    h("div.timeline", { role: "img", "aria-label": say("statistics.overTime") }, periods.map(column)),
    h("div.axis.soft", {}, marks),
  );
}

/** @param {ProblemFigures[]} problems @returns {Part} */
function byProblem(problems) {
  const most = Math.max(...problems.map(({ contestants }) => contestants));
  const rows = problems.map(({ id, contestants, solvers, tries, firstSolver, firstSolverName }) => ({
    key: id,
    cells: [
      id,
      bar(solvers, contestants - solvers, most),
      solvers,
      contestants,
      tries,
      firstSolver && personLink(firstSolver, firstSolverName ?? firstSolver),
    ],
  }));
  return table(
    ["jury.problem", "", "statistics.solvers", "statistics.tried", "statistics.tries", "statistics.first"],
    rows,
  );
}

/** @param {TestFigures[]} tests @returns {Part} */
function byTest(tests) {
  const most = Math.max(...tests.map(({ passedCount, failedCount }) => passedCount + failedCount));
  const rows = tests.map(({ test, testName, group, passedCount, failedCount, failedContestantCount, failures }) => ({
    key: test,
    cells: [
      [testLabel(test, testName), h("small.soft", {}, ` ${group}`)],
      bar(passedCount, failedCount, most),
      passedCount,
      failedCount,
      failedContestantCount,
      failures.map(({ verdict, count }) => `${say(`verdict.${verdictWord(verdict)}`)} ${count}`).join(", "),
    ],
  }));
  return table(
    ["tests.label", "", "statistics.passed", "statistics.failed", "statistics.failedContestants", "statistics.how"],
    rows,
  );
}

/** @param {{participantId: string, displayName: string, problemIds: string[]}[]} contestants @returns {Part} */
function practiceTable(contestants) {
  const rows = contestants.map(({ participantId, displayName, problemIds }) => ({
    key: participantId,
    cells: [personLink(participantId, displayName), problemIds.join(", ")],
  }));
  return table(["jury.contestant", "play.problems"], rows);
}

/** @param {Office} office @returns {Child} */
export function statisticsView(office) {
  const { contest, setup } = office.overview;
  const problem = address().get("problem");
  const loadTests = () =>
    listAll("AdminService/ListTestStatistics", office.token, "tests", { problemId: problem, anyOf: anyOf() });
  const filter = new URLSearchParams({ where: JSON.stringify(chosenAttributes()) });
  const practice = { method: "AdminService/ListPracticeSolves", request: { anyOf: anyOf() }, field: "contestants" };
  return [
    h("p.line", {}, attributeChoosers(office)),
    office.showRendered("statistics", `statistics?${filter}`, (figures) => [
      card("over-time", say("statistics.overTime"), timeline(figures.timeline, contest)),
      card("by-problem", say("statistics.byProblem"), byProblem(figures.problems)),
    ]),
    card(
      "by-test",
      say("statistics.byTest"),
      h(
        "p.line",
        {},
        problemChooser(setup.problems, say("statistics.choose")),
        problem && button(say("jury.refresh"), () => recountCount++),
      ),
      problem && office.show("tests", `${problem} ${filter}`, loadTests, byTest, String(recountCount)),
    ),
    card("practice", say("statistics.practice"), office.showList("practice", practice, practiceTable)),
  ];
}
