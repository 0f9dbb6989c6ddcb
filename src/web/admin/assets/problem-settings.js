// The form for a stored problem's statement, attachments and limits.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { contestId } from "./page.js";
import { card } from "./pieces.js";
import { pointsField, programFields } from "./problem-fields.js";
import { TypedForm, besideEachOther, enumOptions } from "./typed-form.js";
import { contentOf, slowRpc } from "./upload.js";
import { say } from "./words.js";

/** @import {Part} from "./dom.js" */
/** @import {Office} from "./office.js" */

const NUMBERS = ["points", "timeLimitMs", "memoryLimitMb", "maxTries"];

/** Returns the attachments that are kept, with no content, and then the new ones. @param {TypedForm} form @returns {Promise<object[]>} */
async function attachmentsOf(form) {
  const added = [];
  for (const file of form.filesIn("attachments"))
    added.push({ name: file.name, content: await contentOf("attachments", file) });
  const newNames = added.map(({ name }) => name);
  const kept = /** @type {string[]} */ (form.values.keptAttachments).filter((name) => !newNames.includes(name));
  return [...kept.map((name) => ({ name })), ...added];
}

/** @param {Office} office @param {TypedForm} form @param {any} problem @returns {Promise<void>} */
async function save(office, form, problem) {
  const { keptAttachments, ...changes } = form.changes;
  for (const name of NUMBERS.filter((name) => name in changes)) changes[name] = form.numberIn(name);
  if (keptAttachments || form.filesIn("attachments").length) changes.attachments = await attachmentsOf(form);
  if ("statement" in changes)
    changes.statementFormat = problem.statement ? problem.statementFormat : "STATEMENT_FORMAT_MARKDOWN";
  const updateMask = Object.keys(changes).join(",");
  const request = { contestId, problem: { id: problem.id, ...changes }, updateMask };
  if (updateMask) await slowRpc("AdminService/UpdateProblem", office.token, request);
}

/** @param {Office} office @param {any} problem @returns {Part} */
export function problemSettingsCard(office, problem) {
  const names = problem.attachments.map((/** @type {{name: string}} */ { name }) => name);
  const form = new TypedForm(`problem ${problem.id}`, { ...problem, keptAttachments: names });
  const fields = [
    besideEachOther(form.input("title"), pointsField(office, form)),
    form.textarea("statement", { rows: 8, class: "prose" }),
    names.length > 0 &&
      form.ticks(
        "keptAttachments",
        names.map((/** @type {string} */ name) => ({ value: name, label: name })),
      ),
    form.file("attachments", { multiple: true }),
    programFields(office, form),
    besideEachOther(
      form.number("maxTries"),
      form.select("feedback", enumOptions("FEEDBACK", "word", ["full", "verdict-only"])),
    ),
    office.overview.counts.submissions > 0 && h("p.soft", {}, say("problems.verdictsStand")),
  ];
  const undo = Object.keys(form.changes).length > 0 && button(say("form.undo"), () => form.discard());
  return card(
    "problem-settings",
    say("jury.settings"),
    form.element("form.save", () => save(office, form, problem), fields, undo),
  );
}
