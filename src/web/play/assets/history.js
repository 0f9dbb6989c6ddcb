// All of a contestant's submissions, a page at a time, each with its reason.

import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { excerpt, headline, inRows, look } from "./findings.js";
import { redraw } from "./page.js";
import { openProgramForm } from "./problem.js";
import { programmingLanguageName } from "./languages.js";
import { putIntoEditor } from "./program.js";
import { describe } from "./server.js";
import { contestTime } from "./times.js";
import { detailOf, fullReason, shortReason } from "./verdict.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Detail, Entry} from "./types.js" */

/** @param {Session} session @param {Entry} entry @returns {Promise<void>} */
async function showInFull(session, entry) {
  const title = say("history.submission", { id: entry.id, problem: entry.problem });
  /** @type {Detail} */
  let detail;
  try {
    detail = await (await session.call(`submissions/${entry.id}?work=true`)).json();
  } catch (error) {
    return void ask(title, h("p", {}, describe(error)), []);
  }
  const { language, source } = detail;
  const verdict = h(
    "div.verdict",
    { class: look(detail).state },
    h("strong", {}, headline(detail)),
    fullReason(detail),
  );
  const answers = detail.answers.map(({ test, text }) => excerpt(say("reason.test", { test }), inRows(text.trimEnd())));
  const choice = await ask(
    title,
    [verdict, language && excerpt(programmingLanguageName(language), source), h("div.pair", {}, answers)],
    source ? ["history.edit"] : [],
  );
  if (!choice || !language || !source) return;
  putIntoEditor(session, entry.problem, { language, source });
  openProgramForm(session, entry.problem);
  redraw(() => document.querySelector(".work")?.scrollIntoView());
}

/** @param {Session} session @param {Entry} entry @returns {Part} */
function row(session, entry) {
  const detail = detailOf(session, entry);
  const problem = session.desk.tabs.find(({ id }) => id === entry.problem)?.title ?? entry.problem;
  return h(
    "li",
    { key: entry.id },
    h("span.soft.when", {}, contestTime(entry.time, session.desk.contest)),
    h("span.which", { title: problem }, problem),
    h("span.how", {}, h("span.chip", { class: look(entry).state }, headline(entry))),
    h("span.why", {}, detail && shortReason(detail)),
    button(say(detail?.language ? "history.source" : "history.details"), () => showInFull(session, entry)),
  );
}

/** @param {Session} session @returns {Child} */
export function submissionHistory(session) {
  /** The page tokens, up to the page that is shown. */
  const pages = session.state("history pages", () => [""]);
  /** @type {{entries: Entry[], older: string} | undefined} */
  const page = session.fetched(`submissions?after=${pages[pages.length - 1]}`, session.desk.historyStamp).value;
  const newer = button(say("history.newer"), () => pages.pop(), { disabled: pages.length === 1 });
  const older = button(say("history.older"), () => page && pages.push(page.older), { disabled: !page?.older });
  return h(
    "section.card",
    { id: "history" },
    h("h2", {}, say("history.title")),
    page?.entries.length === 0 && h("p.soft", {}, say("history.none")),
    h(
      "ol",
      {},
      page?.entries.map((entry) => row(session, entry)),
    ),
    (pages.length > 1 || Boolean(page?.older)) && h("div.line", {}, newer, older),
  );
}
