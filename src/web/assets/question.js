// A question with its answer.

import { h } from "./dom.js";
import { contestTime } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Contest} from "./times.js" */
/** @import {Clarification} from "./api.js" */

/** @param {Clarification} clarification @param {Contest} contest @param {Child} asker @param {Child} below @returns {Part} */
export function questionItem(clarification, contest, asker, below = null) {
  const { id, problemId, askTime, question, answer, answerTime, audience, answeredBy } = clarification;
  const about = problemId ? say("questions.about", { problem: problemId }) : say("questions.general");
  const answerHeading = answerTime && [
    contestTime(Date.parse(answerTime), contest),
    say(audience === "AUDIENCE_EVERYBODY" ? "questions.toEverybody" : "questions.toAsker"),
    answeredBy,
  ];
  return h(
    "div.question",
    { key: id, "data-id": id },
    h("p.soft", {}, `${contestTime(Date.parse(askTime), contest)} · ${about} · `, asker),
    h("p.text", {}, question),
    answerHeading
      ? h("div.answer", {}, h("p.soft", {}, answerHeading.filter(Boolean).join(" · ")), h("p.text", {}, answer))
      : !below && h("p.soft", {}, say("questions.waiting")),
    below,
  );
}
