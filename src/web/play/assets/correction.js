// Tells a contestant what the jury has corrected in a problem, and what became of their tries.

import { h } from "./dom.js";
import { placesText } from "./findings.js";
import { contestTime } from "./times.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Contest} from "./times.js" */
/** @import {CorrectedTest, Correction, Sheet, Tab} from "./types.js" */

/** @param {CorrectedTest} corrected @returns {string} */
function correctedTest({ test, givens, constraintsChanged }) {
  const details = [placesText(givens), constraintsChanged && say("correction.constraints")].filter(Boolean).join(", ");
  return say(details ? "correction.details" : "correction.test", { test, details });
}

/** @param {Correction} correction @param {Contest} contest @returns {(string | false)[]} */
const sentences = ({ time, corrected, added, removedCount }, contest) => [
  say("correction.time", { time: contestTime(time, contest) }),
  ...corrected.map(correctedTest),
  added.length > 0 && say("correction.added", { tests: added.join(", ") }),
  removedCount > 0 && say("correction.removed", { count: removedCount }),
];

/** @param {Contest} contest @param {Pick<Tab, "voidCount">} tab @param {Sheet} sheet @returns {Child} */
export function correctionNote(contest, { voidCount }, { correction }) {
  // A correction from before the contestant's own start is no news to them.
  const changes = correction && correction.time >= contest.start ? sentences(correction, contest) : [];
  const text = [...changes, voidCount > 0 && say("correction.void", { count: voidCount })].filter(Boolean).join(" ");
  return text && h("p.problem-note", { id: "correction" }, text);
}
