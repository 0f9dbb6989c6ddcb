// Importing a roster: from a file, from pasted text or from an earlier contest, with a preview of what will happen.

import { listAll } from "./api.js";
import { address, goTo } from "./controls.js";
import { h } from "./dom.js";
import { importPeople, withAccounts } from "./newcomers.js";
import { contestId } from "./page.js";
import { card, table } from "./pieces.js";
import { inOwnLanguage, ownRefusal, remarkList } from "./remarks.js";
import { columnFields, lookAlikeFields } from "./roster-choices.js";
import { Refusal } from "./server.js";
import { TypedForm } from "./typed-form.js";
import { contentOf, slowRpc } from "./upload.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Person} from "./newcomers.js" */
/** @import {Office} from "./office.js" */

const MAX_PEOPLE_SHOWN = 200;
const MAX_FILE_BYTES = 20 << 20;
/** The choices that hold only for the file that they were made for. */
const NO_CHOICES = { sheet: "", encoding: "", headerLine: "", columns: {}, spellings: [] };

/** Tells the chosen files apart, even if one is chosen again. */
let fileCount = 0;
/** The latest reading. It stays on the page while the next is fetched, and can be imported only if its `key` still holds. @type {{key: string, source: string, reply: any, people: Person[]} | null} */
let reading = null;

/** Returns the source of a `ReadRosterRequest`. @param {TypedForm} form @returns {Promise<object>} */
async function sourceOf(form) {
  const { source, from, pasted, sheet, encoding, columns } = form.values;
  if (source === "earlier") return { fromContestId: from };
  const file = source === "paste" ? new File([pasted], say("roster.pasted")) : form.filesIn("file")[0];
  if (file.size > MAX_FILE_BYTES) throw ownRefusal("file", "form.largeRoster");
  const content = await contentOf("file", file);
  const choices = {
    sheet,
    encoding: source === "file" ? encoding : "",
    headerLine: form.numberIn("headerLine"),
    ...columns,
  };
  return { file: { name: file.name, content, ...choices } };
}

/** @param {Office} office @param {TypedForm} form @param {string} key @returns {Promise<null>} */
async function read(office, form, key) {
  const { source, update, spellings, allNew } = form.values;
  try {
    const reply = await slowRpc("SetupService/ReadRoster", office.token, {
      contestId,
      ...(await sourceOf(form)),
      update,
      spellings,
    });
    reading = { key, source, reply, people: await withAccounts(office, reply.newcomers, allNew) };
  } catch (error) {
    if (!(error instanceof Refusal) || error.status >= 429) throw error;
    const faults = [error.field ? error.message.slice(`${error.field}: `.length) : error.message];
    reading = { key, source, reply: { faults, sheets: [], columns: [], remarks: [], lookAlikes: [] }, people: [] };
  }
  return null;
}

/** @param {Person} person @returns {string} */
function accountWords({ match }) {
  if (!match) return "";
  if (match.knownFrom)
    return say(match.needsPassword ? "roster.newPassword" : "roster.known", { contest: match.knownFrom });
  return match.namesake ? say("roster.namesake", { username: match.namesake }) : say("roster.new");
}

/** @param {any} reply @param {Person[]} people @returns {Child} */
function outcome({ updates, differences, unchangedCount }, people) {
  const known = people.filter(({ match }) => match?.knownFrom).length;
  const rows = people.slice(0, MAX_PEOPLE_SHOWN).map((person) => ({
    key: person.participant.id,
    cells: [
      person.participant.displayName || person.participant.id,
      Object.values(person.participant.attributes).filter(Boolean).join(" · "),
      accountWords(person),
    ],
  }));
  return [
    h(
      "h3",
      { id: "roster-counts" },
      say("roster.counts", { added: people.length, known, changed: updates.length, unchanged: unchangedCount }),
    ),
    rows.length > 0 && h("div.report", {}, table(["board.name", "people.attributes", "fact.account"], rows)),
    people.length > rows.length && h("p.soft", {}, say("report.more", { count: people.length - rows.length })),
    remarkList(differences.slice(0, MAX_PEOPLE_SHOWN)),
  ];
}

/** @param {Office} office @param {TypedForm} form @returns {Child} */
function sourceFields(office, form) {
  const { source } = form.values;
  const startAnew = () => {
    fileCount++;
    form.set(NO_CHOICES);
  };
  if (source === "file") return form.file("file", { accept: ".xlsx,.ods,.csv,.tsv,.txt", words: "roster" }, startAnew);
  if (source === "paste") return form.textarea("pasted", { rows: 8, wrap: "off" });
  const load = () => listAll("ContestService/ListContests", office.token, "contests", { contestId: undefined });
  /** @param {{id: string, title: string}[]} contests @returns {Child} */
  const chooser = (contests) => {
    const options = contests
      .filter(({ id }) => id !== contestId)
      .map(({ id, title }) => ({ value: id, label: `${title} (${id})` }));
    return form.select("from", [{ value: "", label: "" }, ...options], "earlier");
  };
  return office.show("earlier contests", "", load, chooser, "");
}

/** @param {Office} office @returns {Part} */
export function rosterView(office) {
  const from = address().get("from") ?? "";
  const form = new TypedForm("roster", {
    source: from ? "earlier" : "file",
    from,
    pasted: "",
    update: true,
    ...NO_CHOICES,
  });
  const { source, pasted } = form.values;
  const hasSource =
    source === "file"
      ? form.filesIn("file").length > 0
      : Boolean((source === "paste" ? pasted : form.values.from).trim());
  const key = JSON.stringify([form.values, fileCount, office.overview.counts.contestants]);
  const shown = hasSource && reading?.source === source ? reading : null;
  const send = async () => {
    if (!hasSource)
      throw ownRefusal({ file: "file", paste: "pasted" }[/** @type {string} */ (source)] ?? "from", "roster.noSource");
    if (reading?.key !== key) throw ownRefusal("reading", "roster.stillReading");
    if (reading.reply.faults.length) throw ownRefusal("reading", "roster.hasFaults");
    const { people, reply } = reading;
    await importPeople(office, people, reply.updates);
    office.tell("roster", () => say("roster.imported", { added: people.length, changed: reply.updates.length }));
    reading = null;
    goTo({ view: "slips", from: "" });
  };
  const fields = [
    form.switch("source", "rosterSource", ["file", "paste", "earlier"]),
    sourceFields(office, form),
    hasSource &&
      office.show(
        "roster",
        "",
        () => read(office, form, key),
        () => null,
        key,
      ),
    shown && [
      shown.reply.faults.length > 0 &&
        h("p.fault.text", { role: "alert" }, shown.reply.faults.map(inOwnLanguage).join("\n")),
      columnFields(form, shown.reply),
      lookAlikeFields(form, shown.reply.lookAlikes),
      remarkList(shown.reply.remarks),
      office.overview.counts.contestants > 0 && form.checkbox("update"),
      (form.values.allNew || shown.people.some(({ match }) => match?.knownFrom)) &&
        source !== "earlier" &&
        form.checkbox("allNew"),
      shown.reply.faults.length === 0 &&
        h("div", { "aria-busy": String(shown.key !== key) }, outcome(shown.reply, shown.people)),
    ],
  ];
  return card("roster", say("jury.roster"), form.element("roster.import", send, fields));
}
