// The audit log, and the report of copied answers.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { withQuery } from "./office.js";
import { card, personLink, submissionLink, table } from "./pieces.js";
import { dateWithYear } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office, Problem} from "./office.js" */

/** The search reads every wrong answer, so it is made again only when asked. */
let searchCount = 0;

/** Newest first. @param {Office} office @param {Record<string, string>} filter @returns {Child} */
export function auditList(office, filter) {
  /** @param {{id: number, time: number, actor: string, action: string, detail: string}} entry @returns {{key: number, cells: Child[]}} */
  const row = ({ id, time, actor, action, detail }) => ({
    key: id,
    cells: [dateWithYear(time), actor, action, h("span.text", {}, detail)],
  });
  return office.showList("audit", withQuery("audit", filter), (entries) =>
    table(["jury.time", "audit.actor", "audit.action", "history.details"], entries.map(row)),
  );
}

/** @param {Office} office @returns {Part} */
export const auditView = (office) => card("audit", say("jury.audit"), auditList(office, {}));

/** @param {Office} office @returns {Part} */
export function copiesView(office) {
  /** @param {{submission: number, participant: string, test: number, owner: string}} copy @returns {{key: string, cells: Child[]}} */
  const row = ({ submission, participant, test, owner }) => ({
    key: `${submission} ${test}`,
    cells: [submissionLink(submission), personLink(participant), test, personLink(owner)],
  });
  /** @param {any[]} copies @returns {Part} */
  const copyTable = (copies) =>
    table(["jury.number", "jury.contestant", "tests.label", "copies.owner"], copies.map(row));
  /** @param {Problem} problem @returns {Part} */
  const report = ({ id, title }) =>
    h(
      "div",
      { key: id },
      h("h3", {}, title),
      office.showList(`copies ${id}`, withQuery("copies", { problem: id }), copyTable, String(searchCount)),
    );
  const personal = office.overview.setup.problems.filter((problem) => problem.personal);
  return card(
    "copies",
    say("jury.copies"),
    h(
      "p.line",
      {},
      say(personal.length ? "copies.text" : "copies.noProblem"),
      personal.length > 0 && button(say("jury.refresh"), () => searchCount++),
    ),
    personal.map(report),
  );
}
