// A problem's tests with their answers, once the organiser has opened them after the end.

import { listAll } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { Fetched } from "./fetched.js";
import { excerpt } from "./findings.js";
import { describe, saveAs } from "./server.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Sheet} from "./types.js" */
/** @typedef {{number: number, input: string, answer: string, files?: object}} Test */

const MAX_CHARACTERS_SHOWN = 2000;

/** @param {Sheet} sheet @param {Test} test @returns {Part} */
function testDetails(sheet, { number, input, answer, files }) {
  /** @param {string} label @param {string} text @param {string} extension @returns {Part} */
  const side = (label, text, extension) =>
    h(
      "div",
      {},
      excerpt(say(label), text.length > MAX_CHARACTERS_SHOWN ? `${text.slice(0, MAX_CHARACTERS_SHOWN)}…` : text),
      !files &&
        button(`↓ ${number}.${extension}`, () => saveAs(`${sheet.id}-${number}.${extension}`, new Blob([text]))),
    );
  return h(
    "details",
    { key: number },
    h("summary", {}, say("reason.test", { test: number })),
    files && h("p.soft", {}, say("openTests.large")),
    h("div.pair", {}, side("sheet.input", input, "in"), side("sheet.answer", answer, "ans")),
  );
}

/** The tests may be large, so they are fetched only on request. @param {Session} session @param {Sheet} sheet @returns {Child} */
export function openTests(session, sheet) {
  /** @type {{isWanted: boolean, fetched: Fetched<Test[]>}} */
  const state = session.state(`open tests ${sheet.id}`, () => ({ isWanted: false, fetched: new Fetched() }));
  const load = () => listAll("ContestService/ListTests", session.token, "tests", { problemId: sheet.id });
  if (state.isWanted) state.fetched.update(sheet.edition, load);
  return h(
    "section.card",
    { id: "open-tests", key: `open tests ${sheet.id}` },
    h("h2", {}, say("openTests.title")),
    !state.isWanted && button(say("openTests.show"), () => (state.isWanted = true)),
    Boolean(state.fetched.failure) && h("p.problem-note", {}, describe(state.fetched.failure)),
    state.fetched.value?.map((test) => testDetails(sheet, test)),
  );
}
