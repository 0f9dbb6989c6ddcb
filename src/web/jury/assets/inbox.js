// The contestants' questions, and answering them.

import { h } from "./dom.js";
import { card, form, noteField, personLink } from "./pieces.js";
import { questionItem } from "./question.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @import {Clarification} from "./api.js" */

/** @param {Office} office @param {Clarification} question @returns {Part} */
function item(office, question) {
  const { id, participantId, displayName, answerTime, audience } = question;
  const answerForm = form(
    "answer",
    ({ text }, chosen) => office.act("AnswerQuestion", { clarificationId: id, text, audience: chosen }),
    noteField(say("sheet.answer")),
    h(
      "div.line",
      {},
      audience !== "AUDIENCE_EVERYBODY" && h("button.main", { value: "AUDIENCE_ASKER" }, say("inbox.answerAsker")),
      h("button", { value: "AUDIENCE_EVERYBODY", title: say("inbox.everybodyHint") }, say("inbox.answerEverybody")),
    ),
  );
  const below = answerTime ? h("details", {}, h("summary", {}, say("inbox.answerAgain")), answerForm) : answerForm;
  return questionItem(question, office.overview.contest, personLink(participantId, displayName), below);
}

/** @param {Office} office @param {string} id @param {string} title @param {object} request @returns {Part} */
export function questionCard(office, id, title, request) {
  /** @param {Clarification[]} questions @returns {Child} */
  const items = (questions) => questions.map((question) => item(office, question));
  const list = { method: "ContestService/ListClarifications", request, field: "clarifications" };
  return card(id, title, office.showList(id, list, items, office.overview.questionStamp));
}

/** @param {Office} office @returns {Part} */
export const openQuestions = (office) =>
  questionCard(office, "open-questions", say("inbox.open"), { unanswered: true });

/** Lists all the questions. The overview lists the open ones. @param {Office} office @returns {Child} */
export const questionsView = (office) => questionCard(office, "all-questions", say("inbox.all"), {});
