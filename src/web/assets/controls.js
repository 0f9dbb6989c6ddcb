// The controls that the pages share: buttons, links, notices, the header and the pager.

import { h } from "./dom.js";
import { redraw } from "./page.js";
import { countdown, phase } from "./times.js";
import { LANGUAGES, language, languageName, say, switchTo } from "./words.js";

/** @import {Child, Part, Props} from "./dom.js" */
/** @import {Contest} from "./times.js" */
/** @typedef {{page: number, pageCount: number, itemCount: number}} Paging */

/**
 * A button that redraws the page after its action.
 * @param {Child} label @param {() => unknown} action @param {Props} props @returns {Part}
 */
export function button(label, action, props = {}) {
  const onclick = () => {
    action();
    redraw();
  };
  return h("button", { type: "button", onclick, ...props }, label);
}

/**
 * The page's header, which stays in view together with its notices.
 * @param {string} title @param {Contest | undefined} contest
 * @param {{badge?: Child, notices: Child, count?: number}} extras `count` is of the things that wait, for the browser's tab.
 * @returns {Part}
 */
export function header(title, contest, { badge, notices, count }) {
  const tabTitle = count ? `(${count}) ${title}` : title;
  if (document.title !== tabTitle) document.title = tabTitle;
  const clock = contest && h("strong", { id: "clock", class: phase(contest), role: "timer" }, countdown(contest));
  return h(
    "header",
    {},
    h("div.bar", {}, h("h1", { title }, title), badge, clock),
    h("div.notices", { "aria-live": "polite" }, notices),
  );
}

/** @param {"warning" | "news"} kind @param {string} id @param {Child[]} content @returns {Part} */
export const notice = (kind, id, ...content) => h("div.notice", { key: id, id, class: kind }, content);

/** @param {string | null} trouble @returns {Child} */
export const troubleNotice = (trouble) =>
  trouble && notice("warning", "trouble", h("span", { role: "alert" }, trouble));

/** @returns {Part} */
export function languageSwitch() {
  /** @param {string} code @returns {Part} */
  const choice = (code) =>
    button(code.toUpperCase(), () => switchTo(code), {
      title: languageName(code),
      "aria-pressed": String(code === language),
    });
  return h("span.switch.languages", { role: "group" }, LANGUAGES.map(choice));
}

/** Returns the page's settings, from the URL's query. @returns {URLSearchParams} */
export const address = () => new URLSearchParams(location.search);

/**
 * Returns the page's URL with these settings changed. An empty value removes its setting, and a list repeats it.
 * @param {Record<string, string | string[]>} changes @returns {string}
 */
export function addressWith(changes) {
  const settings = address();
  for (const [name, value] of Object.entries(changes)) {
    const [first, ...others] = [value].flat().filter(Boolean);
    if (first) settings.set(name, first);
    else settings.delete(name);
    for (const other of others) settings.append(name, other);
  }
  return location.pathname + (settings.toString() && `?${settings}`);
}

/** @returns {number} */
export const pageInAddress = () => Math.min(Math.max(Math.trunc(Number(address().get("page"))) || 1, 1), 1e9);

/** A link within the page, which opens at its top. @param {Child} label @param {Record<string, string>} changes @param {Props} props @returns {Part} */
export function innerLink(label, changes, props = {}) {
  const href = addressWith(changes);
  /** @param {MouseEvent} event @returns {void} */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", href);
    redraw(() => scrollTo(0, 0));
  };
  return h("a.button", { href, onclick, ...props }, label);
}

/** Changes these settings of the page, as a link would. @param {Record<string, string | string[]>} changes @returns {void} */
export function goTo(changes) {
  history.pushState(null, "", addressWith(changes));
  redraw();
}

/**
 * A drop-down list that controls one setting in the URL. Its first choice removes the setting.
 * @param {string} setting @param {string} first @param {{value: string, label: string}[]} choices @param {Props} props @returns {Part}
 */
export function settingChoice(setting, first, choices, props = {}) {
  const value = address().get(setting) ?? "";
  const isListed = !value || choices.some((choice) => choice.value === value);
  const all = [{ value: "", label: first }, ...choices, ...(isListed ? [] : [{ value, label: value }])];
  /** @param {Event} event @returns {void} */
  const onchange = (event) => goTo({ [setting]: /** @type {HTMLSelectElement} */ (event.target).value, page: "" });
  const options = all.map((choice) => h("option", { key: choice.value, value: choice.value }, choice.label));
  return h("select", { key: setting, name: setting, "aria-label": first, value, onchange, ...props }, options);
}

/** A checkbox that turns one setting in the URL on or off. @param {string} setting @param {string} label @returns {Part} */
export function settingSwitch(setting, label) {
  const checked = address().has(setting);
  const onchange = () => goTo({ [setting]: checked ? "" : "on", page: "" });
  return h("label", {}, h("input", { type: "checkbox", name: setting, checked, onchange }), " ", label);
}

/** A field that controls one whole number from 1 in the URL. @param {string} setting @param {string} label @param {string} placeholder @returns {Part} */
export function settingNumber(setting, label, placeholder = "") {
  /** @param {Event} event @returns {void} */
  const oninput = (event) => {
    const { value, validity } = /** @type {HTMLInputElement} */ (event.target);
    if (validity.valid) history.replaceState(null, "", addressWith({ [setting]: value, page: "" }));
    redraw();
  };
  const props = { type: "number", name: setting, min: 1, max: 1e6, placeholder, oninput };
  return h(
    "label.line.number-setting",
    {},
    label,
    h("input", { ...props, defaultValue: address().get(setting) ?? "" }),
  );
}

/** @param {Paging} paging @returns {Part} */
export function pager({ page, pageCount }) {
  /** @param {string} sign @param {string} name @param {number} to @returns {Part} */
  const link = (sign, name, to) => {
    const props = { title: say(`pager.${name}`), "aria-label": say(`pager.${name}`) };
    const isThere = to !== page && to >= 1 && to <= pageCount;
    return isThere
      ? innerLink(sign, { page: to > 1 ? String(to) : "" }, props)
      : h("a.button", { "aria-disabled": "true", ...props }, sign);
  };
  const place = h("span", { id: "page-number" }, say("pager.place", { page, pageCount }));
  return h(
    "nav.pager",
    {},
    link("«", "first", 1),
    link("‹", "previous", page - 1),
    place,
    link("›", "next", page + 1),
    link("»", "last", pageCount),
  );
}
