// The contestants' questions, and answering them.

import { h } from "./dom.js";
import { withQuery } from "./office.js";
import { card, form, noteField, personLink } from "./pieces.js";
import { questionItem } from "./question.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @import {Question} from "./types.js" */

/** @param {Office} office @param {Question} question @returns {Part} */
function item(office, question) {
  const { id, asker, answer } = question;
  const answerForm = form(
    "answer",
    ({ text }, audience) => office.act("answer", { question: id, text, toEverybody: audience === "everybody" }),
    noteField(say("sheet.answer")),
    h(
      "div.line",
      {},
      !answer?.toEverybody && h("button.main", { value: "asker" }, say("inbox.answerAsker")),
      h("button", { value: "everybody", title: say("inbox.everybodyHint") }, say("inbox.answerEverybody")),
    ),
  );
  const below = answer ? h("details", {}, h("summary", {}, say("inbox.answerAgain")), answerForm) : answerForm;
  return questionItem(question, office.overview.contest, asker && personLink(asker.id, asker.name), below);
}

/** @param {Office} office @param {string} id @param {string} title @param {Record<string, string>} filter @returns {Part} */
export function questionCard(office, id, title, filter) {
  /** @param {Question[]} questions @returns {Child} */
  const items = (questions) => questions.map((question) => item(office, question));
  return card(id, title, office.showList(id, withQuery("questions", filter), items, office.overview.questionStamp));
}

/** @param {Office} office @returns {Part} */
export const openQuestions = (office) =>
  questionCard(office, "open-questions", say("inbox.open"), { unanswered: "true" });

/** The overview has the open ones. @param {Office} office @returns {Child} */
export const questionsView = (office) => questionCard(office, "all-questions", say("inbox.all"), {});
