// The contestants' questions, and answering them.

import { listAll } from "./api.js";
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { card, form, noteField, personLink } from "./pieces.js";
import { questionItem } from "./question.js";
import { TextDraft } from "./text-draft.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @import {Clarification} from "./api.js" */

const DRAFT_START = "answer ";
const EVERYBODY = "AUDIENCE_EVERYBODY";

/** @param {Office} office @param {Clarification} question @param {TextDraft} draft @returns {Part} */
function answerForm(office, { id, question, answer, audience: presentAudience }, draft) {
  /** @param {string} text @returns {Promise<string | null>} */
  const confirm = (text) =>
    ask(
      say("inbox.answerEverybody"),
      [h("p", {}, say("inbox.everybodyText")), h("p.text.soft", {}, question), h("p.text", {}, text)],
      ["inbox.answerEverybody"],
    );
  /** @param {string} audience @returns {Promise<unknown>} */
  const send = (audience) =>
    draft.sendWith(
      async (text) =>
        (audience !== EVERYBODY || (await confirm(text))) &&
        office.act("AnswerQuestion", { clarificationId: id, text, audience, expectedAnswer: answer }),
    );
  // The buttons keep their places when somebody else answers, so that no click lands on another one.
  return form(
    "answer",
    (_, audience) => send(audience),
    noteField(draft, say("sheet.answer")),
    h(
      "div.line",
      {},
      h("button.main", { value: "AUDIENCE_ASKER", disabled: presentAudience === EVERYBODY }, say("inbox.answerAsker")),
      h("button", { value: EVERYBODY }, say("inbox.answerEverybody")),
      answer && button(say("inbox.discard"), () => draft.discard()),
    ),
    answer && h("p.soft", {}, say("inbox.replaces")),
  );
}

/** @param {Office} office @param {Clarification} question @returns {Part} */
function item(office, question) {
  const { id, participantId, displayName, answer } = question;
  const draft = new TextDraft(office, DRAFT_START + id);
  const below =
    answer && draft.text() === null
      ? h(
          "p",
          {},
          button(say("inbox.answerAgain"), () => draft.set(answer)),
        )
      : answerForm(office, question, draft);
  return questionItem(question, office.overview.contest, personLink(participantId, displayName), below);
}

/**
 * Adds the questions that somebody else has answered while this official was writing an answer.
 * @param {Office} office @param {Clarification[]} open @returns {Promise<Clarification[]>}
 */
async function withDrafted(office, open) {
  const ids = TextDraft.namesFrom(office, DRAFT_START).filter((id) => !open.some((question) => question.id === id));
  const askers = [...new Set(ids.map((id) => id.split("/")[0]))];
  /** @type {Clarification[][]} */
  const asked = await Promise.all(
    askers.map((participantId) =>
      listAll("ContestService/ListClarifications", office.token, "clarifications", { participantId }),
    ),
  );
  const drafted = asked.flat().filter(({ id }) => ids.includes(id));
  // A new question goes below the others, so that it does not take the place of one that is about to be answered.
  return [...open, ...drafted].sort((a, b) => Date.parse(a.askTime) - Date.parse(b.askTime));
}

/** Lists questions, with the newest on the first page. @param {Office} office @param {string} id @param {string} title @param {{unanswered?: boolean, participantId?: string}} filter @returns {Part} */
export function questionCard(office, id, title, filter) {
  /** @param {Clarification} question @returns {boolean} */
  const isShown = ({ id, answer }) =>
    !filter.unanswered || !answer || new TextDraft(office, DRAFT_START + id).text() !== null;
  /** @param {Clarification[]} questions @returns {Child} */
  const items = (questions) => questions.filter(isShown).map((question) => item(office, question));
  const list = {
    method: "ContestService/ListClarifications",
    request: { ...filter, newestFirst: true },
    field: "clarifications",
    complete: filter.unanswered ? (/** @type {Clarification[]} */ open) => withDrafted(office, open) : undefined,
  };
  return card(id, title, office.showList(id, list, items, office.overview.questionStamp));
}

/** @param {Office} office @returns {Part} */
export const openQuestions = (office) =>
  questionCard(office, "open-questions", say("inbox.open"), { unanswered: true });

/** Lists all the questions. The overview lists the open ones. @param {Office} office @returns {Child} */
export const questionsView = (office) => questionCard(office, "all-questions", say("inbox.all"), {});
