// A contestant's questions to the jury. A new answer stays in view until the contestant marks it as read.

import { rpcOnce } from "./api.js";
import { button, notice } from "./controls.js";
import { h } from "./dom.js";
import { LastFailure } from "./last-failure.js";
import { contestId, redraw } from "./page.js";
import { questionItem } from "./question.js";
import { read, readText, remove, write, writeText } from "./storage.js";
import { say, shortened } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Clarification} from "./api.js" */

const MAX_QUESTION_CHARS = 2000;
const MAX_CHARS_QUOTED = 120;

/** Returns the time of the answer, or 0 if there is none yet. @param {Clarification} clarification @returns {number} */
const answerMillis = ({ answerTime }) => (answerTime ? Date.parse(answerTime) : 0);

/** Returns the questions, oldest first. @param {Session} session @returns {Clarification[]} */
function all(session) {
  const stamp = session.desk.questionStamp;
  return stamp === "0" ? [] : session.listed("ListClarifications", "clarifications", stamp);
}

/** @param {Session} session @returns {Child} */
export function answerNotice(session) {
  const key = `${session.workPrefix}answers read up to`;
  const readUpTo = read(key, 0);
  const unread = all(session).filter((one) => answerMillis(one) > readUpTo);
  if (!unread.length) return null;
  /** @param {Clarification} clarification @returns {Part} */
  const item = ({ id, question, answer }) =>
    h(
      "p.text",
      { key: id },
      h("b", {}, `${say("questions.answerTo", { question: shortened(question, MAX_CHARS_QUOTED) })} `),
      answer,
    );
  const latest = Math.max(...unread.map(answerMillis));
  return notice(
    "news",
    "new-answer",
    h("div", {}, unread.map(item).reverse()),
    button(say("play.gotIt"), () => write(key, latest)),
  );
}

/** @param {Session} session @returns {Part} */
function askForm(session) {
  const draftKey = `${session.workPrefix}question`;
  const form = session.state("question form", () => ({ isSending: false, failure: new LastFailure() }));
  const text = readText(draftKey) ?? "";
  const problem = readText(`${draftKey} problem`) ?? "";
  // The limit on questions is lifted by an answer.
  const situation = String(all(session).filter(({ answerTime }) => answerTime).length);
  const send = async () => {
    form.isSending = true;
    const request = { contestId, problemId: problem, text };
    const isSent = await form.failure.attempt(
      () => rpcOnce("ContestService/AskQuestion", session.token, request),
      situation,
    );
    if (isSent && readText(draftKey) === text) remove(draftKey);
    form.isSending = false;
    redraw();
  };
  /** @param {Event} event @returns {void} */
  const oninput = (event) => {
    writeText(draftKey, /** @type {HTMLTextAreaElement} */ (event.target).value);
    form.failure.clear();
  };
  /** @param {Event} event @returns {void} */
  const onchange = (event) => {
    writeText(`${draftKey} problem`, /** @type {HTMLSelectElement} */ (event.target).value);
    redraw();
  };
  const problems = session.desk.tabs.map(({ id, title }) => h("option", { key: id, value: id }, title));
  const label = say("questions.yours");
  return h(
    "details",
    {},
    h("summary", {}, say("questions.ask")),
    h("textarea", {
      name: "question",
      rows: 3,
      maxlength: MAX_QUESTION_CHARS,
      placeholder: label,
      "aria-label": label,
      value: text,
      oninput,
    }),
    h(
      "p.line",
      {},
      h(
        "select",
        { "aria-label": say("jury.problem"), value: problem, onchange },
        h("option", { value: "" }, say("questions.general")),
        problems,
      ),
      button(say("questions.send"), send, { class: "main", disabled: form.isSending || !text.trim() }),
    ),
    form.failure.note(situation),
  );
}

/** @param {Session} session @returns {Part} */
export function questionList(session) {
  /** @param {Clarification} question @returns {Part} */
  const item = (question) =>
    questionItem(question, session.desk.contest, say(question.participantId ? "questions.yours" : "questions.others"));
  return h(
    "section.card",
    { id: "questions" },
    h("h2", {}, say("questions.title")),
    askForm(session),
    all(session).map(item).reverse(),
  );
}
