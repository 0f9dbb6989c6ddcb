// A question with its answer.

import { h } from "./dom.js";
import { contestTime } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Contest} from "./times.js" */
/** @import {Question} from "./types.js" */

/** @param {Question} question @param {Contest} contest @param {Child} asker @param {Child} below @returns {Part} */
export function questionItem({ id, problem, time, text, answer }, contest, asker, below = null) {
  const about = problem ? say("questions.about", { problem }) : say("questions.general");
  const answerHeading = answer && [
    contestTime(answer.time, contest),
    say(answer.toEverybody ? "questions.toEverybody" : "questions.toAsker"),
    answer.by,
  ];
  return h(
    "div.question",
    { key: id, "data-id": id },
    h("p.soft", {}, `${contestTime(time, contest)} · ${about} · `, asker),
    h("p.text", {}, text),
    answer
      ? h("div.answer", {}, h("p.soft", {}, answerHeading?.filter(Boolean).join(" · ")), h("p.text", {}, answer.text))
      : !below && h("p.soft", {}, say("questions.waiting")),
    below,
  );
}
