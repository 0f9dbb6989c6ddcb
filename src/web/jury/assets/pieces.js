// The building blocks of the jury's page: links, cards, tables and forms.

import { attributeChoices, attributeChooser } from "./attributes.js";
import { serverNow } from "./clock.js";
import { address, innerLink, settingChoice } from "./controls.js";
import { h } from "./dom.js";
import { headline, look } from "./findings.js";
import { redraw } from "./page.js";
import { MINUTE } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part, Props} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @import {TextDraft} from "./text-draft.js" */

const MAX_MINUTES_ADDED = 1_000_000;
const LABELLED_HEADINGS = ["jury.number", "jury.problem", "report.from", "report.to"];

/** A link to one of the page's views, with only these settings. @param {Child} label @param {Record<string, string>} settings @param {Props} props @returns {Part} */
export function viewLink(label, settings, props = { class: "plain" }) {
  const cleared = Object.fromEntries([...address().keys()].map((setting) => [setting, ""]));
  return innerLink(label, { ...cleared, ...settings }, props);
}

/** @param {string} id @param {string} name @returns {Part} */
export const personLink = (id, name = id) =>
  viewLink([name, name !== id && h("small.soft", {}, ` ${id}`)], { view: "people", participant: id });

/** @param {string} id @returns {Part} */
export const submissionLink = (id) => viewLink(id, { view: "submissions", submission: id });

/** @param {{verdict: string, points: number | null, practice?: boolean}} judged @returns {Part} */
export const verdictChip = (judged) => h("span.chip", { class: look(judged).state }, headline(judged));

/** @param {string} id @param {string} title @param {Child[]} content @returns {Part} */
export const card = (id, title, ...content) => h("section.card", { key: id, id }, h("h2", {}, title), content);

/** A phone shows no headings, so a cell that does not speak for itself has a label. @param {Child} cell @param {string} heading @returns {string | false} */
const labelOf = (cell, heading) =>
  (typeof cell === "number" || LABELLED_HEADINGS.includes(heading)) && heading && say(heading);

/** @param {string[]} headings The keys of their messages. @param {{key: string | number, cells: Child[]}[]} rows @returns {Part} */
export function table(headings, rows) {
  const head = headings.map((heading) => h("th", { scope: "col" }, heading && say(heading)));
  const body = rows.map(({ key, cells }) =>
    h(
      "tr",
      { key, "data-id": key },
      cells.map((cell, column) => h("td", { "data-label": labelOf(cell, headings[column]) }, cell)),
    ),
  );
  return h("div.scrolls", {}, h("table.stacks", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}

/**
 * A form that keeps what is typed while the page changes round it, and is reset once `send` returns a truthy value.
 * `send` also gets the value of the button that was pressed.
 * @param {string} name @param {(fields: Record<string, string>, button: string) => Promise<unknown>} send @param {Child[]} content @returns {Part}
 */
export function form(name, send, ...content) {
  /** @param {SubmitEvent} event @returns {Promise<void>} */
  const onsubmit = async (event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.target);
    const fields = Object.fromEntries([...new FormData(element)].map(([field, value]) => [field, String(value)]));
    if (await send(fields, event.submitter?.getAttribute("value") ?? "")) element.reset();
    redraw();
  };
  return h("form", { key: name, "data-form": name, onsubmit }, content);
}

/** @param {string} name @param {string} label @param {Props} props @returns {Part} */
export const field = (name, label, props = {}) =>
  h("input", { type: "text", name, placeholder: label, "aria-label": label, autocomplete: "off", ...props });

/** A number of minutes, with a button that adds them and one that takes them back. @returns {Child} */
export const minutesFields = () => [
  field("minutes", say("times.minutes"), { type: "number", min: 1, max: MAX_MINUTES_ADDED, required: true }),
  h("button", {}, say("times.extend")),
  h("button", { value: "back" }, say("times.takeBack")),
];

/** Returns the minutes of `minutesFields`, which are negative if they are taken back. @param {Record<string, string>} fields @param {string} pressed @returns {number} */
export const minutesIn = ({ minutes }, pressed) => Number(minutes) * (pressed === "back" ? -1 : 1);

/** @param {TextDraft} draft @param {string} label @returns {Part} */
export const noteField = (draft, label) =>
  h("textarea", {
    name: "text",
    rows: 2,
    required: true,
    maxlength: 4000,
    placeholder: label,
    "aria-label": label,
    ...draft.props(),
  });

/** @param {Office} office @returns {import("./attributes.js").AttributeChoice[]} */
export const attributesOf = (office) =>
  attributeChoices(office.token, `${office.overview.counts.contestants} ${Math.floor(serverNow() / MINUTE)}`);

/** Leaves out attributes such as a phone number, which hardly two people share. @param {Office} office @returns {import("./attributes.js").AttributeChoice[]} */
export const sharedAttributesOf = (office) =>
  attributesOf(office).filter(({ values }) => values.length <= Math.max(12, 0.7 * office.overview.counts.contestants));

/** @param {Office} office @returns {Child} */
export const attributeChoosers = (office) => sharedAttributesOf(office).map(attributeChooser);

/** @param {{id: string}[]} problems @param {string} first @returns {Part} */
export const problemChooser = (problems, first) =>
  settingChoice(
    "problem",
    first,
    problems.map(({ id }) => ({ value: id, label: id })),
  );
