// Filters contestants by their attributes. The filter is kept in the URL, as `where.class=9A`.

import { address, settingChoice } from "./controls.js";
import { Fetched } from "./fetched.js";
import { contestId } from "./page.js";
import { call } from "./server.js";
import { say } from "./words.js";

/** @import {Part} from "./dom.js" */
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
  const choices = values.map((value) => ({ value, label: value }));
  return settingChoice(PREFIX + name, say("filter.any", { name }), choices, { class: "attribute-choice" });
}
