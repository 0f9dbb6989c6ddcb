// The card that stands in for the problems until a contestant's start, with the button that starts their own clock.

import { serverNow } from "./clock.js";
import { contestRules } from "./contest-rules.js";
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { LastFailure } from "./last-failure.js";
import { dateWithZone, lengthInWords, phase } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Desk} from "./types.js" */

/**
 * Whether the contestant has yet to start. Once they have a window, the desk's contest has its times and no duration.
 * @param {Desk} desk @returns {boolean}
 */
export const awaitsStart = ({ contest }) =>
  phase(contest) === "coming" || (contest.duration !== null && phase(contest) === "running");

/** @param {Desk} desk @returns {Child} */
function cutShortWarning({ contest, rules }) {
  const left = contest.end - serverNow();
  const isCutShort = phase(contest) === "running" && left < (rules.length ?? 0);
  return isCutShort && h("p.problem-note.cut-short", {}, say("start.cutShort", { length: lengthInWords(left) }));
}

/** @param {Session} session @param {() => void} onStarted @returns {Part} */
export function startCard(session, onStarted) {
  const { contest, rules, contestant } = session.desk;
  const situation = `${phase(contest)} ${contestant.disqualified}`;
  const failure = session.state("start", () => new LastFailure());
  const length = lengthInWords(rules.length ?? 0);
  /** @returns {Promise<void>} */
  const start = async () => {
    const body = [cutShortWarning(session.desk), h("p", {}, say("start.noPause"))];
    if (!(await ask(say("start.sure"), body, ["start.now"]))) return;
    await failure.attempt(() => session.rpc("StartContest").then(onStarted), situation);
  };
  const isComing = phase(contest) === "coming";
  const hasOwnStart = contest.duration !== null;
  const waiting = say(hasOwnStart ? "start.notYet" : "play.notStarted", { time: dateWithZone(contest.start) });
  return h(
    "section.card",
    { id: "before-start" },
    h("h2", {}, hasOwnStart ? say("start.title", { length }) : say("rules.title")),
    contestRules(contest, rules),
    cutShortWarning(session.desk),
    isComing && h("p.soft", {}, waiting),
    hasOwnStart &&
      button(say("start.button"), start, { id: "start", class: "main", disabled: isComing || contestant.disqualified }),
    failure.note(situation),
  );
}
