// The problems' tabs, and the problem that is open.

import { AnswerForm } from "./answers.js";
import { button, notice } from "./controls.js";
import { h } from "./dom.js";
import { look } from "./findings.js";
import { openTests } from "./open-tests.js";
import { Outbox } from "./outbox.js";
import { redraw } from "./page.js";
import { ProgramForm } from "./program.js";
import { describe } from "./server.js";
import { statement } from "./statement.js";
import { readText, remove, writeText } from "./storage.js";
import { latestVerdict } from "./verdict.js";
import { say, shortened } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Sheet, Tab} from "./types.js" */

/** The storage key of the edition that the contestant has seen. @param {Session} session @param {string} problem @returns {string} */
const seenKey = (session, problem) => `${session.workPrefix}${problem} seen`;

/** @param {Session} session @param {string} problem @returns {string} */
const modeKey = (session, problem) => `${session.workPrefix}${problem} mode`;

/** @param {Session} session @returns {Tab | undefined} */
const openTab = ({ desk }) => desk.tabs.find(({ id }) => `#${id}` === location.hash) ?? desk.tabs[0];

/** @param {string} problem @returns {void} */
const open = (problem) => history.replaceState(null, "", `#${problem}`);

/** @param {Session} session @param {string} problem @returns {void} */
export function openProgramForm(session, problem) {
  writeText(modeKey(session, problem), "program");
  open(problem);
}

/** @returns {void} */
function scrollToOpenTab() {
  const tab = document.querySelector("#tabs [aria-current=true]");
  tab?.parentElement?.scrollBy({ left: tab.getBoundingClientRect().left - innerWidth / 3 });
}

/** @param {Session} session @returns {Part} */
export function tabs(session) {
  /** @param {Tab} tab @returns {Part} */
  const item = (tab) => {
    // An accepted practice submission does not solve the problem.
    const tried =
      tab.latest && !["accepted", "void"].includes(tab.latest.verdict) && tab.triesUsed > 0 ? look(tab.latest) : null;
    const mark = !tab.withdrawn && (tab.solved ? { state: "solved", sign: "✓" } : tried);
    const label = [
      mark && h("b.mark", { class: mark.state, title: say(`state.${mark.state}`) }, mark.sign),
      tab.title !== tab.id && h("b", {}, shortened(tab.id, 15)),
      h("span", {}, shortened(tab.title, 25)),
      tab.withdrawn && h("small.soft", {}, say("play.withdrawnTab")),
    ];
    return button(label, () => open(tab.id), {
      key: tab.id,
      title: tab.title,
      "data-id": tab.id,
      "aria-current": String(tab === openTab(session)),
    });
  };
  // On a phone the tabs scroll sideways, and the open one may start out of view.
  if (!document.getElementById("tabs")) redraw(scrollToOpenTab);
  return h("nav", { id: "tabs", "aria-label": say("play.problems") }, session.desk.tabs.map(item));
}

/** @param {Session} session @returns {Child} */
export function changeNotice(session) {
  const changed = session.desk.tabs.filter(
    ({ id, edition }) => (readText(seenKey(session, id)) ?? edition) !== edition,
  );
  const dismiss = button(say("play.gotIt"), () =>
    changed.forEach(({ id, edition }) => writeText(seenKey(session, id), edition)),
  );
  const problems = changed.map(({ title }) => title).join(", ");
  return changed.length > 0 && notice("news", "changed", h("span", {}, say("play.changed", { problems })), dismiss);
}

/** Tells of the problems whose solves a rejudge or an override has taken away. @param {Session} session @returns {Child} */
export function lostSolveNotice(session) {
  /** @param {Tab} tab @returns {string} */
  const solvedKey = ({ id }) => `${session.workPrefix}${id} solved`;
  const { tabs } = session.desk;
  for (const tab of tabs) if (tab.solved && !readText(solvedKey(tab))) writeText(solvedKey(tab), "yes");
  const lost = tabs.filter((tab) => !tab.solved && !tab.withdrawn && readText(solvedKey(tab)));
  const text = say("play.lostSolve", { problems: lost.map(({ title }) => title).join(", ") });
  const dismiss = button(say("play.gotIt"), () => lost.map(solvedKey).forEach(remove));
  return lost.length > 0 && notice("news", "lost-solve", h("span", {}, text), dismiss);
}

/** Tells of the submissions to other problems that have been refused, or have had no reply. @param {Session} session @returns {Child} */
export function outboxNotices(session) {
  /** @param {Tab} tab @returns {Child} */
  const item = ({ id, title }) => {
    const outbox = Outbox.of(session, id);
    const isInDoubt = outbox.isWaiting() && outbox.isInDoubt();
    if (!isInDoubt && !outbox.refusal()) return null;
    const text = isInDoubt ? say("submit.inDoubt") : `${say("submit.refused")} ${outbox.causeOfRefusal()}`;
    const dismiss = !isInDoubt && button(say("play.gotIt"), () => outbox.forgetRefusal());
    return notice(
      "warning",
      `outbox-${id}`,
      h("span", {}, `${title}: ${text}`),
      button(say("play.open"), () => open(id)),
      dismiss,
    );
  };
  return session.desk.tabs.filter((tab) => tab !== openTab(session)).map(item);
}

/** @param {Session} session @returns {Child} */
export function openProblem(session) {
  const tab = openTab(session);
  if (!tab) return null;
  const { value: sheet, failure } = session.fetched(`problems/${tab.id}/sheet`, tab.edition);
  const trouble = Boolean(failure) && h("p.problem-note", {}, say("play.notLoaded"), " ", describe(failure));
  if (!sheet) return trouble || h("p.empty", {}, say("play.loading"));
  if (!readText(seenKey(session, tab.id))) writeText(seenKey(session, tab.id), sheet.edition);
  return [
    trouble,
    h(
      "div.problem",
      { key: tab.id },
      statement(session.token, session.desk.contest, tab, sheet),
      h("section.card.work", {}, work(session, tab, sheet)),
    ),
    session.desk.contest.hasOpenTests && openTests(session, sheet),
  ];
}

/** @param {Session} session @param {Tab} tab @param {Sheet} sheet @returns {Child} */
function work(session, tab, sheet) {
  if (tab.withdrawn) return h("p.problem-note", { id: "withdrawn" }, say("play.withdrawn"));
  const answers = sheet.form && new AnswerForm(session, tab, sheet, sheet.form);
  const program = sheet.languages.length > 0 && new ProgramForm(session, tab, sheet);
  if (!answers || !program)
    return (answers || program || null)?.view() ?? [h("p", {}, say("play.juryRuns")), latestVerdict(session, tab)];
  const mode = readText(modeKey(session, tab.id)) ?? "answers";
  /** @param {string} name @returns {Part} */
  const choice = (name) =>
    button(say(`play.${name}`), () => writeText(modeKey(session, tab.id), name), {
      "aria-pressed": String(name === mode),
    });
  return [
    h("div.switch.mode", { role: "group" }, ["answers", "program"].map(choice)),
    h("div", { key: mode }, (mode === "program" ? program : answers).view()),
  ];
}
