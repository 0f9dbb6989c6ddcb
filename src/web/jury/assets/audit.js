// The audit log: who did what to whom, in the reader's language and time zone.

import { millisOf } from "./api.js";
import { h } from "./dom.js";
import { card, personLink, submissionLink, table } from "./pieces.js";
import { dateWithYear, lengthInWords } from "./times.js";
import { hasMessage, language, say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */

/**
 * @typedef {{text?: string, word?: string, number?: string, time?: string, length?: string, participantId?: string, sizeBytes?: string}} Value
 * @typedef {{name: string, item: string, value: Value, earlierValue?: Value}} Fact
 * @typedef {{id: string, createTime: string, actor: string, action: string, detail: string, facts: Fact[]}} AuditEntry
 * @typedef {Record<string, string | undefined>} Names By id.
 */

/** @param {Value} value @returns {string} */
function valueText({ text, word, number, time, length, sizeBytes }) {
  if (word) return say(hasMessage(`word.${word}`) ? `word.${word}` : `verdict.${word}`);
  if (number) return Number(number).toLocaleString(language);
  if (time) return dateWithYear(Date.parse(time));
  if (length) return lengthInWords(millisOf(length));
  if (sizeBytes) return say("audit.bytes", { count: Number(sizeBytes) });
  return text ?? say("audit.none");
}

/** @param {Fact} fact @returns {Part} */
function factLine({ name, item, value, earlierValue }) {
  const shown = name === "submission" ? submissionLink(valueText(value)) : valueText(value);
  const label = h("span.soft", {}, `${say(`fact.${name}`)}${item && ` ${item}`}: `);
  return h("div.text", {}, label, earlierValue && `${valueText(earlierValue)} → `, shown);
}

/** Returns the key of the message for an action that this fact names better than its RPC does. @param {Fact} fact @returns {string} */
const ownAction = ({ name, value }) => `action.${name}.${value.word}`;

/** @param {AuditEntry} entry @param {Names} names @returns {{key: string, cells: Child[]}} */
function row({ id, createTime, actor, action, detail, facts }, names) {
  const telling = facts.find((fact) => hasMessage(ownAction(fact)));
  const people = facts.flatMap(({ value }) => value.participantId ?? []);
  const others = facts.filter((fact) => fact !== telling && !fact.value.participantId);
  return {
    key: id,
    cells: [
      dateWithYear(Date.parse(createTime)),
      actor === "admin" ? say("jury.admin") : (names[actor] ?? actor),
      h("b", {}, say(telling ? ownAction(telling) : `action.${action}`)),
      people.map((id) => h("div", {}, personLink(id, Object.hasOwn(names, id) ? names[id] : id))),
      // An entry from release 0.2.0 or before has only its detail.
      facts.length ? others.map(factLine) : detail && h("span.text", { lang: "en" }, detail),
    ],
  };
}

/** Lists the audit entries, newest first. @param {Office} office @param {string} [participantId] @returns {Child} */
export function auditList(office, participantId) {
  const request = { participantId, newestFirst: true, sinceCreation: true };
  const headings = ["jury.time", "audit.actor", "audit.action", "audit.whom", "history.details"];
  return office.showList(
    "audit",
    { method: "AdminService/ListAuditEntries", request, field: "auditEntries" },
    (entries, page) =>
      table(
        headings,
        entries.map((entry) => row(entry, page.displayNames)),
      ),
  );
}

/** @param {Office} office @returns {Part} */
export const auditView = (office) => card("audit", say("jury.audit"), auditList(office));
