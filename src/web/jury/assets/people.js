// The participants: searching, adding one, and showing one's whole history.

import { millisOf, rpc } from "./api.js";
import { anyOf } from "./attributes.js";
import { auditList } from "./audit.js";
import { serverNow } from "./clock.js";
import { address, addressWith, button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { questionCard } from "./inbox.js";
import { contestId, redraw } from "./page.js";
import { contestPath } from "./paths.js";
import {
  attributeChoosers,
  attributesOf,
  card,
  field,
  form,
  minutesFields,
  minutesIn,
  personLink,
  table,
} from "./pieces.js";
import { submissionList } from "./submissions.js";
import { dateAndTime, lengthInWords } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @typedef {{id: string, displayName: string, role: string, account: string, disqualified: boolean, attributes: Record<string, string>, startTime?: string, endTime?: string, extension?: string}} Person */

const ATTRIBUTE_FIELD = "attribute.";

/** @param {Office} office @param {{participantId: string, token: string}} credential @returns {void} */
const showToken = (office, { participantId, token }) =>
  office.tell(`token ${participantId}`, () => [
    say("people.tokenOnce", { id: participantId }),
    " ",
    h("code.new-token", {}, token),
  ]);

/** @param {Office} office @param {Person} person @returns {Child} */
function actions(office, { id, displayName: name, role, disqualified, account }) {
  /** @param {string} choice @returns {Promise<string | null>} */
  const confirm = (choice) => ask(`${name} (${id})`, h("p", {}, say(`${choice}Text`)), [choice]);
  const change = disqualified ? "people.reinstate" : "people.disqualify";
  const disqualify = async () =>
    (await confirm(change)) &&
    office.act("UpdateParticipant", { participant: { id, disqualified: !disqualified }, updateMask: "disqualified" });
  const resetToken = async () => {
    const done = (await confirm("people.resetToken")) && (await office.act("ResetTokens", { participantIds: [id] }));
    if (done) showToken(office, done.credentials[0]);
  };
  const resetPassword = async () => {
    const reset = () => rpc("AccountService/SetPassword", office.token, { username: account });
    const done = (await confirm("people.resetPassword")) && (await office.attempt(`SetPassword ${account}`, reset));
    if (!done) return;
    const password = h("code.new-token", {}, done.password);
    office.tell(`password ${account}`, () => [say("people.passwordOnce", { username: account }), " ", password]);
  };
  const remove = async () => (await confirm("people.delete")) && office.act("DeleteParticipant", { participantId: id });
  const mayChange = role === "ROLE_CONTESTANT" || office.overview.jurorName === undefined;
  return (
    mayChange &&
    h(
      "span.line",
      {},
      button(say(change), disqualify),
      button(say("people.resetToken"), resetToken),
      account && button(say("people.resetPassword"), resetPassword),
      !address().has("participant") && button(say("people.delete"), remove),
    )
  );
}

/** @param {Person} person @returns {Child} */
const windowOf = ({ role, startTime, endTime, extension }) =>
  role === "ROLE_CONTESTANT" && [
    startTime && endTime ? [startTime, endTime].map(Date.parse).map(dateAndTime).join(" – ") : say("people.notStarted"),
    extension && [" ", h("span.chip", {}, `+${lengthInWords(millisOf(extension))}`)],
  ];

/** @param {Office} office @param {{participant: Person, window: {startTime: string, endTime: string}}} extended @returns {string | false} */
function warningOfExtension(office, { participant, window }) {
  const { duration, end: contestEnd } = office.overview.contest;
  const fullEnd = Date.parse(window.startTime) + (duration ?? 0) + millisOf(participant.extension);
  if (fullEnd > contestEnd) return "people.cutShort";
  return Date.parse(window.endTime) < serverNow() && "people.stillOver";
}

/** @param {Office} office @param {Person} person @returns {Child} */
function contestantsTools(office, { id, role }) {
  /** @param {Record<string, string>} fields @param {string} pressed @returns {Promise<unknown>} */
  const extend = async (fields, pressed) => {
    const done = await office.act("ExtendWindow", { participantId: id, length: `${60 * minutesIn(fields, pressed)}s` });
    office.messages.delete(`window ${id}`);
    const warning = done?.window && warningOfExtension(office, done);
    if (warning) office.tell(`window ${id}`, () => `${id}: ${say(warning)}`);
    return done;
  };
  const href = `${contestPath(contestId)}/booklet?${new URLSearchParams({ participant: id })}`;
  const extension = office.overview.contest.duration !== null && [say("people.theirWindow"), minutesFields()];
  const booklet = h("a.button", { href, target: "_blank" }, say("nav.booklet"));
  return role === "ROLE_CONTESTANT" && form("extend-window", extend, h("p.line", {}, extension, booklet));
}

/** @param {Office} office @param {Person[]} people @returns {Part} */
function peopleTable(office, people) {
  const hasWindows = office.overview.contest.duration !== null;
  /** @param {Person} person @returns {{key: string, cells: Child[]}} */
  const row = (person) => ({
    key: person.id,
    cells: [
      [personLink(person.id, person.displayName), person.account && h("div.soft", {}, person.account)],
      [
        say(`role.${person.role.slice("ROLE_".length).toLowerCase()}`),
        person.disqualified && [" ", h("span.chip.failed", {}, say("people.disqualified"))],
      ],
      Object.entries(person.attributes).map(([name, value]) =>
        h("span.attribute", {}, h("small.soft", {}, `${name} `), value),
      ),
      ...(hasWindows ? [windowOf(person)] : []),
      actions(office, person),
    ],
  });
  return table(
    ["board.name", "people.role", "people.attributes", ...(hasWindows ? ["people.window"] : []), ""],
    people.map(row),
  );
}

/** @param {Record<string, string>} fields @returns {Record<string, string>} */
const attributesIn = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key.slice(ATTRIBUTE_FIELD.length), value]));

/** @param {Office} office @param {Person} person @returns {Part} */
function detailsForm(office, { id, displayName, attributes }) {
  /** @param {Record<string, string>} fields @returns {Promise<void>} */
  const save = async ({ name, ...others }) => {
    const participant = { id, displayName: name.trim(), attributes: attributesIn(others) };
    await office.act("UpdateParticipant", { participant, updateMask: "displayName,attributes" });
  };
  const names = new Set([...Object.keys(attributes), ...attributesOf(office).map(({ name }) => name)]);
  const fields = [
    field("name", say("board.name"), { defaultValue: displayName }),
    [...names].map((name) => field(ATTRIBUTE_FIELD + name, name, { key: name, defaultValue: attributes[name] ?? "" })),
  ];
  const saving = form(`details ${id}`, save, h("p.line", {}, fields, h("button", {}, say("form.save"))));
  return h("details", {}, h("summary", {}, say("people.correct")), saving);
}

/** @param {Office} office @returns {Part} */
function addForm(office) {
  /** @param {Record<string, string>} fields @returns {Promise<unknown>} */
  const add = async ({ id, name, ...others }) => {
    const done = await office.act("CreateParticipants", {
      participants: [{ id: id.trim(), displayName: name.trim(), attributes: attributesIn(others) }],
    });
    if (done) showToken(office, done.credentials[0]);
    return done;
  };
  const fields = [
    field("id", say("people.id"), { required: true }),
    field("name", say("board.name")),
    attributesOf(office).map(({ name }) => field(ATTRIBUTE_FIELD + name, name, { key: name })),
  ];
  return h(
    "details",
    {},
    h("summary", {}, say("people.addTitle")),
    form("add", add, h("p.line", {}, fields, h("button.main", {}, say("people.add")))),
  );
}

/** @param {Office} office @returns {Part} */
function everybody(office) {
  const search = address().get("search") ?? "";
  /** @param {Event} event @returns {void} */
  const oninput = (event) => {
    history.replaceState(null, "", addressWith({ search: /** @type {HTMLInputElement} */ (event.target).value }));
    redraw();
  };
  const request = { search, anyOf: anyOf() };
  const list = { method: "AdminService/ListParticipants", request, field: "participants" };
  return card(
    "people",
    say("jury.people"),
    addForm(office),
    h(
      "p.line",
      {},
      field("search", say("board.search"), { type: "search", maxlength: 200, value: search, oninput }),
      attributeChoosers(office),
    ),
    office.showList("people", list, (people) => peopleTable(office, people)),
  );
}

/** @param {Office} office @param {string} participantId @returns {Child} */
function historyOf(office, participantId) {
  const load = () => office.rpc("AdminService/GetParticipant", { participantId });
  return [
    office.show("person", participantId, load, ({ participant }) =>
      card(
        "person",
        participant.displayName,
        peopleTable(office, [participant]),
        detailsForm(office, participant),
        contestantsTools(office, participant),
      ),
    ),
    card("submissions", say("jury.submissions"), submissionList(office, { participantId })),
    questionCard(office, "their-questions", say("jury.questions"), { participantId }),
    card("audit", say("jury.audit"), auditList(office, participantId)),
  ];
}

/** @param {Office} office @returns {Child} */
export function peopleView(office) {
  const participant = address().get("participant");
  return participant ? historyOf(office, participant) : everybody(office);
}
