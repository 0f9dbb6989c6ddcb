// The pairs of programs that are most alike, and one pair side by side.

import { address, button, innerLink } from "./controls.js";
import { h } from "./dom.js";
import { card, personLink, problemChooser, submissionLink, table } from "./pieces.js";
import { LONG_TIMEOUT_MS } from "./server.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */

/**
 * @typedef {{submissionId: string, participantId: string, displayName: string, sharedLines: {first: number, last: number}[]}} Program
 * @typedef {{percent: number, earlier: Program, later: Program}} Pair
 */

/** Counts presses of Refresh. The comparison reads every program, so it is repeated only on request. */
let comparisonCount = 0;

/** @param {Pair} pair @returns {string} */
const keyOf = ({ earlier, later }) => `${earlier.submissionId}-${later.submissionId}`;

/** @param {Program} program @returns {Child} */
const author = ({ participantId, displayName, submissionId }) => [
  personLink(participantId, displayName),
  " · ",
  submissionLink(submissionId),
];

/** @param {Office} office @param {Program} program @param {number} side @returns {Part} */
function markedSource(office, program, side) {
  /** @param {string} text @param {number} index @returns {Part} */
  const line = (text, index) =>
    h(
      program.sharedLines.some(({ first, last }) => first <= index + 1 && index + 1 <= last) ? "mark" : "span",
      {},
      text,
    );
  /** @param {{source: string}} submission @returns {Part} */
  const source = ({ source }) =>
    h(
      "pre",
      {},
      source
        .trimEnd()
        .split(/\r\n?|\n/)
        .map(line),
    );
  return h(
    "div",
    {},
    author(program),
    office.showRendered(`side ${side}`, `submissions/${program.submissionId}`, source),
  );
}

/** @param {Office} office @param {{pairs: Pair[], programCount: number}} report @returns {Child} */
function pairsView(office, { pairs, programCount }) {
  const shown = pairs.find((pair) => keyOf(pair) === address().get("pair"));
  if (shown)
    return [
      h("p.line", {}, innerLink(say("similar.all"), { pair: "" }), say("similar.marked", { percent: shown.percent })),
      h(
        "div.side-by-side",
        {},
        [shown.earlier, shown.later].map((program, side) => markedSource(office, program, side)),
      ),
    ];
  const rows = pairs.map((pair) => ({
    key: keyOf(pair),
    cells: [
      `${pair.percent}%`,
      author(pair.earlier),
      author(pair.later),
      innerLink(say("similar.show"), { pair: keyOf(pair) }),
    ],
  }));
  return [
    h("p.soft", {}, say(pairs.length ? "similar.compared" : "similar.none", { programCount })),
    pairs.length > 0 && table(["similar.alike", "similar.earlier", "similar.later", ""], rows),
  ];
}

/** @param {Office} office @returns {Part} */
export function similarCard(office) {
  const problemId = address().get("problem");
  const problems = office.overview.setup.problems.filter((problem) => problem.takesPrograms);
  const load = () =>
    office.rpc("AdminService/ListSimilarPrograms", { problemId }, AbortSignal.timeout(LONG_TIMEOUT_MS));
  return card(
    "similar",
    say("similar.title"),
    h("p", {}, say("similar.text")),
    h(
      "p.line",
      {},
      problemChooser(problems, say("statistics.choose")),
      problemId && button(say("jury.refresh"), () => comparisonCount++),
    ),
    problemId &&
      office.show("similar", problemId, load, (report) => pairsView(office, report), String(comparisonCount)),
  );
}
