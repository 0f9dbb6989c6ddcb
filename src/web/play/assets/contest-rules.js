// The rules that a contestant should know before they start. The booklet's cover shows them too.

import { h } from "./dom.js";
import { dateWithZone, lengthInWords } from "./times.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Contest} from "./times.js" */
/** @import {Rules} from "./types.js" */

/** @param {Contest} contest @param {Rules} rules @returns {Child} */
export function contestRules(
  contest,
  { scoring, penaltyMinutes, bonusPerMinute, bonusEnd, length, hasExtension, text },
) {
  const times = { start: dateWithZone(contest.start), end: dateWithZone(contest.end) };
  const isStartOpen = contest.duration !== null && length !== null;
  const points = say("verdict.points", { count: bonusPerMinute });
  const items = [
    isStartOpen ? say("rules.window", { ...times, length: lengthInWords(length) }) : say("rules.times", times),
    say(`rules.${scoring}`, { minutes: penaltyMinutes }),
    bonusPerMinute > 0 && say("rules.bonus", { points }),
    bonusPerMinute > 0 && hasExtension && say("rules.noBonusForExtension"),
    bonusPerMinute > 0 && bonusEnd !== null && say("rules.bonusEnd", { time: dateWithZone(bonusEnd) }),
    isStartOpen && say("rules.withheld"),
  ];
  return [
    h(
      "ul.contest-rules",
      {},
      items.filter(Boolean).map((item) => h("li", {}, item)),
    ),
    text.trim() && h("p.text", { id: "own-rules" }, text.trim()),
  ];
}
