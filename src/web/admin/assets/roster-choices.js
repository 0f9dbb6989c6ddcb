// Lets the organiser change how a roster's columns are taken, and join values that look alike.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { table } from "./pieces.js";
import { encodingOptions } from "./settings.js";
import { besideEachOther, enumOptions } from "./typed-form.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {TypedForm} from "./typed-form.js" */
/** @typedef {{number: number, heading: string, samples: string[], usedAs: string}} Column */
/** @typedef {{attribute: string, value: string, count: number}} Spelling */

const [ID, NAME, ROLE, LEFT_OUT] = ["ID", "NAME", "ROLE", "LEFT_OUT"].map((use) => `COLUMN_USE_${use}`);

/**
 * Returns the fields of `RosterFile` that give `column` its new `use`. The ids stay guessed for as long as their column
 * is left alone, since ids that were chosen are trusted to mean the same person in every contest.
 * @param {{idColumn?: number, nameColumns?: number[], ignoredColumns?: number[]}} chosen
 * @param {Column[]} columns @param {Column} column @param {string} use @returns {object}
 */
function withUse(chosen, columns, { number, usedAs }, use) {
  /** @param {number[]} numbers @param {boolean} isAmong @returns {number[]} */
  const changed = (numbers, isAmong) =>
    [...numbers.filter((one) => one !== number), ...(isAmong ? [number] : [])].sort((a, b) => a - b);
  const names = chosen.nameColumns ?? columns.filter((one) => one.usedAs === NAME).map((one) => one.number);
  return {
    idColumn: use === ID ? number : usedAs === ID || chosen.idColumn === number ? 0 : chosen.idColumn,
    nameColumns: changed(names, use === NAME),
    ignoredColumns: changed(chosen.ignoredColumns ?? [], use === LEFT_OUT),
  };
}

/** @param {TypedForm} form @param {{sheets: string[], headerLine: number, columns: Column[]}} reply @returns {Child} */
export function columnFields(form, { sheets, headerLine, columns }) {
  /** @param {Column} column @returns {{key: number, cells: Child[]}} */
  const row = (column) => {
    const heading = column.heading || say("roster.column", { number: column.number });
    const uses = enumOptions("COLUMN_USE", "use", [
      column.usedAs === ROLE ? "role" : "attribute",
      "name",
      "id",
      "left-out",
    ]);
    /** @param {Event} event @returns {void} */
    const onchange = (event) =>
      form.set({
        columns: withUse(form.values.columns, columns, column, /** @type {HTMLSelectElement} */ (event.target).value),
      });
    const props = { name: `column ${column.number}`, "aria-label": heading, value: column.usedAs, onchange };
    const select = h(
      "select",
      props,
      uses.map(({ value, label }) => h("option", { value }, label)),
    );
    return { key: column.number, cells: [h("b", {}, heading), h("span.soft", {}, column.samples.join(", ")), select] };
  };
  const sheetOptions = ["", ...sheets].map((value) => ({ value, label: value }));
  return [
    besideEachOther(
      sheets.length > 1 && form.select("sheet", sheetOptions),
      columns.length > 0 && form.number("headerLine", { placeholder: headerLine }),
      form.values.source === "file" &&
        sheets.length === 0 &&
        form.select("encoding", encodingOptions("form.guessedEncoding"), "rosterEncoding"),
    ),
    columns.length > 0 &&
      h(
        "div",
        { id: "roster-columns" },
        table(["roster.heading", "roster.samples", "roster.usedAs"], columns.map(row)),
      ),
  ];
}

/** Look-alike letters cannot be told apart by eye. @param {string} value @returns {string} */
function withScript(value) {
  const [hasLatin, hasCyrillic] = [/\p{sc=Latin}/u.test(value), /\p{sc=Cyrillic}/u.test(value)];
  const script = hasLatin && hasCyrillic ? "mixed" : hasLatin ? "latin" : hasCyrillic && "cyrillic";
  return script ? `“${value}”, ${say(`script.${script}`)}` : `“${value}”`;
}

/** @param {TypedForm} form @param {{spellings: Spelling[]}[]} lookAlikes @returns {Child} */
export function lookAlikeFields(form, lookAlikes) {
  /** @type {Spelling[]} */
  const chosen = form.values.spellings;
  /** @param {Spelling[]} spellings @returns {Spelling | undefined} */
  const chosenAmong = (spellings) =>
    chosen.find((one) => spellings.some(({ attribute, value }) => attribute === one.attribute && value === one.value));
  /** @param {{spellings: Spelling[]}} alike @returns {Part} */
  const line = ({ spellings }) => {
    const current = chosenAmong(spellings);
    /** @param {Event} event @returns {void} */
    const onchange = (event) => {
      const picked = spellings.filter(({ value }) => value === /** @type {HTMLSelectElement} */ (event.target).value);
      form.set({ spellings: [...chosen.filter((one) => one !== current), ...picked] });
    };
    const options = spellings.map(({ value }) =>
      h("option", { value }, say("roster.joinAs", { value: withScript(value) })),
    );
    const listed = spellings.map(({ value, count }) => `${withScript(value)} (${count})`).join("; ");
    const props = { value: current?.value ?? "", "aria-label": listed, onchange };
    const select = h("select", props, h("option", { value: "" }, say("roster.keepApart")), options);
    return h("p.line", {}, h("span.spacer", {}, h("b", {}, `${spellings[0].attribute}: `), listed), select);
  };
  const joinAll = () =>
    form.set({ spellings: lookAlikes.map(({ spellings }) => chosenAmong(spellings) ?? spellings[0]) });
  const hasApart = lookAlikes.some(({ spellings }) => !chosenAmong(spellings));
  return (
    lookAlikes.length > 0 &&
    h(
      "div.problem-note",
      { id: "look-alikes" },
      h(
        "p.line",
        {},
        h("b.spacer", {}, say("roster.lookAlikes")),
        hasApart && button(say("roster.joinAll"), joinAll, { class: "main" }),
      ),
      lookAlikes.map(line),
    )
  );
}
