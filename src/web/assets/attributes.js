// Filters contestants by their attributes. The filter is kept in the URL, as `where.class=9A`.

import { address, innerLink, settingChoice } from "./controls.js";
import { h } from "./dom.js";
import { Fetched } from "./fetched.js";
import { contestId } from "./page.js";
import { Refusal, call } from "./server.js";
import { language, say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @typedef {{name: string, values: string[]}} AttributeChoice */

const PREFIX = "where.";

/** @type {Fetched<AttributeChoice[]>} */
const fetched = new Fetched();

/** @returns {Record<string, string>} */
export function chosenAttributes() {
  const chosen = [...address()].filter(([setting, value]) => setting.startsWith(PREFIX) && value);
  return Object.fromEntries(chosen.map(([setting, value]) => [setting.slice(PREFIX.length), value]));
}

/**
 * Returns the attributes that `token` may filter by, fetching them again when `version` changes.
 * @param {string | null} token @param {string} version @returns {AttributeChoice[]}
 */
export function attributeChoices(token, version) {
  const path = `/parts/${encodeURIComponent(contestId)}/attributes`;
  fetched.update(`${token} ${version}`, async () => (await call(path, token)).json());
  return fetched.value ?? [];
}

/** @param {AttributeChoice} choice @returns {Part} */
export function attributeChooser({ name, values }) {
  const choices = [...values]
    .sort(new Intl.Collator(language, { numeric: true }).compare)
    .map((value) => ({ value, label: value }));
  return settingChoice(PREFIX + name, say("filter.any", { name }), choices, { class: "attribute-choice" });
}

/** Explains a refusal that the filter has caused, or else returns nothing. @param {unknown} error @returns {Child} */
export function privateFilterNote(error) {
  const names = Object.keys(chosenAttributes());
  if (!names.length || !(error instanceof Refusal) || !["NO_TOKEN", "ROLE_NOT_ALLOWED"].includes(error.reason))
    return null;
  const noFilter = Object.fromEntries(names.map((name) => [PREFIX + name, ""]));
  return h(
    "p.card.line",
    { id: "private-filter" },
    say("filter.private", { names: names.join(", ") }),
    innerLink(say("filter.remove"), noFilter),
  );
}
