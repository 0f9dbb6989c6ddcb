// The self-registration form, and the card that shows the new contestant their token.

import { rpc } from "./api.js";
import { contestRules } from "./contest-rules.js";
import { button } from "./controls.js";
import { countryNames, usualCountryName } from "./countries.js";
import { h } from "./dom.js";
import { Fetched } from "./fetched.js";
import { contestId, redraw } from "./page.js";
import { Refusal, call, describe, saveAs } from "./server.js";
import { keysFrom, readText, remove, tokenKey, writeText } from "./storage.js";
import { say } from "./words.js";

/** @import {Child, Part, Props} from "./dom.js" */
/** @import {Contest} from "./times.js" */
/** @import {Rules} from "./types.js" */
/** @typedef {{contest: Contest, rules: Rules, needsCode: boolean, attributes: {name: string, isPublic: boolean}[]}} Form */

const FORM_PATH = `/parts/${encodeURIComponent(contestId)}/registration`;
/** Holds the new token, which is made and stored before it is sent, so that a lost reply loses nothing. */
const UNCONFIRMED_KEY = `registering ${contestId}`;
/** This key is set until the contestant confirms that they have saved their token. */
const UNSAVED_KEY = `new token ${contestId}`;
const MAX_CHARS = 200;
const TIME_BETWEEN_LOOKS_MS = 10_000;

/** @type {Fetched<Form | null>} */
const fetched = new Fetched();
/** @type {unknown} */
let failure = null;
let isSending = false;
let earlierToken = "";

/** Returns the form's data, or nothing while registration is closed. @returns {Form | null | undefined} */
export function openRegistration() {
  const version = String(Math.floor(Date.now() / TIME_BETWEEN_LOOKS_MS));
  fetched.update(version, async () => (await call(FORM_PATH, null)).json());
  return fetched.value;
}

/** @returns {string} */
function newToken() {
  const digits = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  return `sj_${digits.join("")}`;
}

/** @param {Form} form @param {FormData} fields @returns {Promise<void>} */
async function register({ attributes }, fields) {
  const token = readText(UNCONFIRMED_KEY) ?? newToken();
  writeText(UNCONFIRMED_KEY, token);
  /** @param {string} name @returns {string} */
  const valueOf = (name) => {
    const typed = String(fields.get(`attribute ${name}`));
    return name.toLowerCase() === "country" ? usualCountryName(typed) : typed;
  };
  const request = {
    contestId,
    displayName: fields.get("name"),
    attributes: Object.fromEntries(attributes.map(({ name }) => [name, valueOf(name)])),
    code: fields.get("code") ?? "",
    token,
    earlierToken: earlierToken.replace(/\s/g, "").toLowerCase(),
  };
  await rpc("ContestService/Register", null, request);
  writeText(tokenKey(contestId), token);
  writeText(UNSAVED_KEY, "yes");
  remove(UNCONFIRMED_KEY);
  earlierToken = "";
}

/** @param {string} name @param {Child} label @param {Props} props @returns {Part} */
const field = (name, label, props = {}) =>
  h(
    "label.field",
    { key: name },
    label,
    h("input", { type: "text", name, required: true, maxlength: MAX_CHARS, ...props }),
  );

/**
 * Asks for an earlier round's token. A computer may be shared, so a stored token is only offered, never assumed.
 * @returns {Child}
 */
function earlierRound() {
  const prefix = tokenKey("");
  const offers = keysFrom(prefix).map((key) =>
    button(say("register.useToken", { contest: key.slice(prefix.length) }), () => (earlierToken = readText(key) ?? "")),
  );
  const oninput = (/** @type {Event} */ event) => (earlierToken = /** @type {HTMLInputElement} */ (event.target).value);
  const props = { type: "password", required: false, autocomplete: "off", value: earlierToken, oninput };
  return [field("earlier", say("register.earlier"), props), offers.length > 0 && h("p.line", {}, offers)];
}

/** @param {string} label @param {boolean} isPublic @returns {Child} */
const withAudience = (label, isPublic) =>
  h("span", {}, label, " ", h("small.soft", {}, say(isPublic ? "register.public" : "register.private")));

/** @param {{name: string, isPublic: boolean}} attribute @returns {Child} */
function attributeField({ name, isPublic }) {
  /** @param {string} label @param {Props} props @returns {Part} */
  const labelled = (label, props) => field(`attribute ${name}`, withAudience(label, isPublic), props);
  if (name.toLowerCase() === "email") return labelled(say("register.email"), { type: "email" });
  if (name.toLowerCase() !== "country") return labelled(name, {});
  const options = countryNames().map((value) => h("option", { value }));
  return [labelled(say("register.country"), { list: "countries" }), h("datalist", { id: "countries" }, options)];
}

/** @param {Form} form @returns {Part} */
export function registrationForm(form) {
  /** @param {SubmitEvent} event @returns {Promise<void>} */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    failure = await register(form, new FormData(/** @type {HTMLFormElement} */ (event.target))).catch((error) => error);
    isSending = false;
    redraw();
  };
  const isRepeat = failure instanceof Refusal && failure.reason === "ALREADY_EXISTS";
  return h(
    "form.card",
    { id: "register", onsubmit },
    h("h2", {}, say("register.title")),
    contestRules(form.contest, form.rules),
    earlierRound(),
    field("name", withAudience(say("register.name"), true), { autocomplete: "name" }),
    form.attributes.map(attributeField),
    form.needsCode && field("code", say("register.code"), { autocomplete: "off" }),
    h("button.main", {}, say("register.button")),
    Boolean(failure) && h("p.problem-note", { role: "alert" }, isRepeat ? say("register.again") : describe(failure)),
  );
}

/** @param {string} token @returns {Child} */
export function newTokenCard(token) {
  const save = () => saveAs(`${contestId}-token.txt`, new Blob([`${token}\n`]));
  return (
    readText(UNSAVED_KEY) &&
    h(
      "section.card",
      { id: "own-token" },
      h("h2", {}, say("register.done")),
      h("p", {}, say("register.keepToken")),
      h("pre", {}, token),
      h("div.line", {}, button(say("register.saveToken"), save), button(say("register.saved"), forgetNewToken)),
    )
  );
}

/** @returns {void} */
export const forgetNewToken = () => remove(UNSAVED_KEY);
