// The list of what is not ready, and starting the contest at once.

import { isOnLoopback, publicAddresses } from "./addresses.js";
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { programmingLanguageName } from "./languages.js";
import { warningsKey } from "./new-contest.js";
import { hasUnsavedProblem } from "./new-problem.js";
import { contestId } from "./page.js";
import { card, viewLink } from "./pieces.js";
import { remarkList } from "./remarks.js";
import { updateContest } from "./schedule.js";
import { hasUnprintedSlips } from "./slips.js";
import { read, remove } from "./storage.js";
import { MINUTE, dateWithZone, phase } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @typedef {{obstacles: {kind: string, subjects: string[]}[], networkAddresses: string[]}} Readiness */

/** A copy of a contest that was ended early may be far shorter than was meant. */
const SHORTEST_USUAL_CONTEST = 10 * MINUTE;

/** The view on which each obstacle is removed. @type {Record<string, string | undefined>} */
const VIEWS = {
  NO_PROBLEMS: "problems",
  NOBODY_ENTERED: "roster",
  NO_STATEMENT: "problems",
  NO_SAMPLE: "problems",
  ALIKE_VALUES: "roster",
  ENDED: "settings",
  SHORT: "settings",
  UNSAVED_PROBLEM: "problems",
  UNPRINTED_SLIPS: "slips",
  REJUDGE: "overview",
};

/** Adds what only this browser knows to the judge's own list. @param {Office} office @param {Readiness} readiness @returns {Child} */
function obstacleList(office, { obstacles, networkAddresses }) {
  const { start, end } = office.overview.contest;
  const all = [
    ...obstacles.map(({ kind, subjects }) => ({ kind: kind.slice("OBSTACLE_KIND_".length), subjects })),
    office.overview.rejudges.length > 0 && {
      kind: "REJUDGE",
      subjects: office.overview.rejudges.map((one) => one.problem),
    },
    end - start < SHORTEST_USUAL_CONTEST && { kind: "SHORT", subjects: [] },
    hasUnsavedProblem() && { kind: "UNSAVED_PROBLEM", subjects: [] },
    hasUnprintedSlips() && { kind: "UNPRINTED_SLIPS", subjects: [] },
    isOnLoopback() && networkAddresses.length === 0 && { kind: "LOOPBACK", subjects: [] },
  ].filter((obstacle) => obstacle !== false);
  /** @param {{kind: string, subjects: string[]}} obstacle @returns {Part} */
  const item = ({ kind, subjects }) => {
    const named = kind === "NO_RUNNER" ? subjects.map(programmingLanguageName) : subjects;
    const view = VIEWS[kind];
    const text = h("span.spacer", {}, say(`obstacle.${kind}`, { subjects: named.join(", ") }));
    return h("li.line.problem-note", { "data-obstacle": kind }, text, view && viewLink(say("play.open"), { view }, {}));
  };
  return [
    all.length ? h("ul.obstacles", {}, all.map(item)) : h("p.ready.solved", {}, say("readiness.ready")),
    h("p", {}, say("readiness.address"), " ", h("code", {}, publicAddresses(networkAddresses)[0])),
  ];
}

/** Moves all the times by the same length, so that the contest starts now. @param {Office} office @returns {Promise<unknown>} */
async function startNow(office) {
  const { contest, serverTime } = await office.rpc("ContestService/GetContest");
  const { startTime, endTime, freezeTime } = contest;
  const shift = Date.parse(serverTime) - Date.parse(startTime);
  if (shift >= 0) return;
  const moved = (/** @type {string | undefined} */ time) => time && new Date(Date.parse(time) + shift).toISOString();
  const changes = { startTime: moved(startTime), endTime: moved(endTime), freezeTime: moved(freezeTime) };
  return updateContest(office, changes, { startTime, endTime, freezeTime });
}

/** @returns {Child} */
function importWarnings() {
  /** @type {string[]} */
  const warnings = read(warningsKey(contestId), []);
  const dismiss = button(say("play.gotIt"), () => remove(warningsKey(contestId)));
  return warnings.length > 0 && card("warnings", say("readiness.warnings"), remarkList(warnings), dismiss);
}

/** @param {Office} office @returns {Child} */
export function readinessView(office) {
  const { contest, counts, setup, changeStamp, languagesWithoutRunner } = office.overview;
  const confirmStart = async () =>
    (await ask(say("readiness.start"), h("p", {}, say("readiness.startText")), ["readiness.start"])) &&
    office.attempt("UpdateContest start", () => startNow(office));
  const load = () => office.rpc("SetupService/GetReadiness");
  const version = `${changeStamp} ${languagesWithoutRunner} ${phase(contest)}`;
  const figures = {
    start: dateWithZone(contest.start),
    end: dateWithZone(contest.end),
    problems: setup.problems.length,
    contestants: counts.contestants,
  };
  return [
    card(
      "readiness",
      say("jury.readiness"),
      h("p", {}, say("readiness.figures", figures)),
      office.show("readiness", "", load, (readiness) => obstacleList(office, readiness), version),
      phase(contest) === "coming" && button(say("readiness.start"), confirmStart),
    ),
    importWarnings(),
  ];
}
