// Filters contestants by their attributes. The filter is kept in the URL, as `where.class=9A&where.class=9B`.

import { address, goTo, innerLink } from "./controls.js";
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

/** Returns the values that will do for each attribute. @returns {Record<string, string[]>} */
export function chosenAttributes() {
  const settings = [...address()].filter(([setting, value]) => setting.startsWith(PREFIX) && value);
  return Object.fromEntries(settings.map(([setting]) => [setting.slice(PREFIX.length), valuesIn(setting)]));
}

/** @param {string} setting @returns {string[]} */
const valuesIn = (setting) => [...new Set(address().getAll(setting).filter(Boolean))];

/** Returns the filter as a request's `anyOf`. @returns {Record<string, {values: string[]}>} */
export const anyOf = () =>
  Object.fromEntries(Object.entries(chosenAttributes()).map(([name, values]) => [name, { values }]));

/**
 * Returns the attributes that `token` may filter by, fetching them again when `version` changes.
 * @param {string | null} token @param {string} version @returns {AttributeChoice[]}
 */
export function attributeChoices(token, version) {
  const path = `/parts/${encodeURIComponent(contestId)}/attributes`;
  fetched.update(`${token} ${version}`, async () => (await call(path, token)).json());
  return fetched.value ?? [];
}

/** A drop-down list for each value that is chosen, and one for a further value. @param {AttributeChoice} choice @returns {Part} */
export function attributeChooser({ name, values }) {
  const setting = PREFIX + name;
  const chosen = valuesIn(setting);
  const all = [...new Set([...values, ...chosen])].sort(new Intl.Collator(language, { numeric: true }).compare);
  /** @param {string} value @param {number} index @returns {Part} */
  const list = (value, index) => {
    const label = index === 0 ? say("filter.any", { name }) : say(value ? "filter.without" : "filter.or");
    /** @param {Event} event @returns {void} */
    const onchange = (event) => {
      const picked = /** @type {HTMLSelectElement} */ (event.target).value;
      goTo({ [setting]: [...chosen.slice(0, index), picked, ...chosen.slice(index + 1)], page: "" });
    };
    const offered = all.filter((one) => one === value || !chosen.includes(one));
    const props = { name: index === 0 ? setting : `or.${name}`, "aria-label": label, value, onchange };
    return h(
      "select.attribute-choice",
      props,
      h("option", { value: "" }, label),
      offered.map((one) => h("option", { key: one, value: one }, one)),
    );
  };
  const hasMore = chosen.length === 0 || chosen.length < all.length;
  return h("span.line", { key: setting }, [...chosen, ...(hasMore ? [""] : [])].map(list));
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
