// The self-registration form, and the card that shows the new contestant their token.

import { account, refreshAccount, signInToAccount } from "./account.js";
import { rpc } from "./api.js";
import { contestRules } from "./contest-rules.js";
import { button } from "./controls.js";
import { countryNames, usualCountryName } from "./countries.js";
import { h } from "./dom.js";
import { Fetched } from "./fetched.js";
import { LastFailure } from "./last-failure.js";
import { contestId, redraw } from "./page.js";
import { Refusal, call, describe } from "./server.js";
import { saveTokenButton } from "./sign-out.js";
import { keysFrom, newTokenKey, readText, remove, tokenKey, writeText } from "./storage.js";
import { say } from "./words.js";

/** @import {Child, Part, Props} from "./dom.js" */
/** @import {Contest} from "./times.js" */
/** @import {Rules} from "./types.js" */
/** @typedef {{contest: Contest, rules: Rules, needsCode: boolean, attributes: {name: string, isPublic: boolean}[]}} Form */

const FORM_PATH = `/parts/${encodeURIComponent(contestId)}/registration`;
/**
 * A new token is made and stored before it is sent, so that a lost reply loses nothing. Its key ends in the token, and
 * holds the name that was sent.
 */
const UNCONFIRMED_PREFIX = `registering ${contestId} `;
const UNSAVED_KEY = newTokenKey(contestId);
const MAX_CHARS = 200;
const TIME_BETWEEN_LOOKS_MS = 10_000;

/** @type {Fetched<Form | "full" | null>} */
const fetched = new Fetched();
/** The unconfirmed tokens that the judge knows. @type {Fetched<string[]>} */
const confirmed = new Fetched();
const failure = new LastFailure();
let isSending = false;
let earlierToken = "";
let newUsername = "";

/** @returns {string} */
const currentLook = () => String(Math.floor(Date.now() / TIME_BETWEEN_LOOKS_MS));

/** @returns {Promise<Form | "full" | null>} */
async function fetchForm() {
  try {
    return await (await call(FORM_PATH, null)).json();
  } catch (error) {
    if (error instanceof Refusal && error.reason === "REGISTRATION_FULL") return "full";
    throw error;
  }
}

/** Returns the form's data, or nothing unless registration is open. @returns {Form | null | undefined} */
export function openRegistration() {
  fetched.update(currentLook(), fetchForm);
  return fetched.value === "full" ? null : fetched.value;
}

/** @returns {string[]} */
const unconfirmedTokens = () => keysFrom(UNCONFIRMED_PREFIX).map((key) => key.slice(UNCONFIRMED_PREFIX.length));

/** @param {string} token @returns {void} */
function enterWith(token) {
  writeText(tokenKey(contestId), token);
  writeText(UNSAVED_KEY, "yes");
  remove(UNCONFIRMED_PREFIX + token);
}

/** Offers the registrations that went through although their replies were lost. @returns {Child} */
function lostReplies() {
  const tokens = isSending ? [] : unconfirmedTokens();
  confirmed.update(`${tokens} ${currentLook()}`, async () => {
    const replies = await Promise.allSettled(tokens.map((token) => rpc("ContestService/WhoAmI", token, {})));
    return tokens.filter((_, index) => replies[index].status === "fulfilled");
  });
  /** @param {string} token @returns {Part} */
  const offer = (token) => {
    const name = readText(UNCONFIRMED_PREFIX + token) ?? "";
    return h(
      "p.card.line.registered",
      {},
      say("register.wentThrough", { name }),
      button(say("register.goOn"), () => enterWith(token), { class: "main" }),
    );
  };
  return confirmed.value?.filter((token) => tokens.includes(token)).map(offer);
}

/** The form, or why there is none. @returns {Child} */
export function registrationCard() {
  const form = openRegistration();
  const whyNone = fetched.value !== undefined && say(fetched.value === "full" ? "register.full" : "register.closed");
  return [lostReplies(), form ? registrationForm(form) : whyNone && h("p.card", { id: "no-registration" }, whyNone)];
}

/** @returns {string} */
function newToken() {
  const digits = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  return `sj_${digits.join("")}`;
}

/** @param {Form} form @param {FormData} fields @returns {Promise<void>} */
async function register({ attributes }, fields) {
  const displayName = String(fields.get("name")).trim();
  const token = unconfirmedTokens().find((token) => readText(UNCONFIRMED_PREFIX + token) === displayName) ?? newToken();
  writeText(UNCONFIRMED_PREFIX + token, displayName);
  /** @param {string} name @returns {string} */
  const valueOf = (name) => {
    const typed = String(fields.get(`attribute ${name}`));
    return name.toLowerCase() === "country" ? usualCountryName(typed) : typed;
  };
  const session = account()?.token;
  const login = {
    username: String(fields.get("new username") ?? "").trim(),
    password: String(fields.get("new password") ?? ""),
  };
  const request = {
    ...login,
    contestId,
    displayName,
    attributes: Object.fromEntries(attributes.map(({ name }) => [name, valueOf(name)])),
    code: fields.get("code") ?? "",
    token,
    earlierToken: session ?? earlierToken.replace(/\s/g, "").toLowerCase(),
  };
  const { username } = await rpc("ContestService/Register", null, request);
  earlierToken = "";
  if (!session && !login.password) return enterWith(token);
  try {
    await (session ? refreshAccount() : signInToAccount({ ...login, username }));
    remove(UNCONFIRMED_PREFIX + token);
  } catch {
    enterWith(token);
  }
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
  const oninput = (/** @type {Event} */ event) => {
    earlierToken = /** @type {HTMLInputElement} */ (event.target).value;
    redraw();
  };
  const props = { type: "password", required: false, autocomplete: "off", value: earlierToken, oninput };
  return [field("earlier", say("register.earlier"), props), offers.length > 0 && h("p.line", {}, offers)];
}

/** Without an account, a solver has only their token. @returns {Child} */
function newAccount() {
  const oninput = (/** @type {Event} */ event) => {
    newUsername = /** @type {HTMLInputElement} */ (event.target).value.trim();
    redraw();
  };
  const username = { required: false, maxlength: 64, autocomplete: "username", autocapitalize: "none", oninput };
  const password = { type: "password", required: newUsername !== "", minlength: 8, autocomplete: "new-password" };
  return [
    field("new username", say("register.username"), username),
    field("new password", say("register.password"), password),
  ];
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
function registrationForm(form) {
  /** @param {SubmitEvent} event @returns {Promise<void>} */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    await failure.attempt(() => register(form, new FormData(/** @type {HTMLFormElement} */ (event.target))));
    isSending = false;
    redraw();
  };
  /** @param {unknown} error @returns {string} */
  const whyNot = (error) =>
    error instanceof Refusal && error.reason === "ALREADY_EXISTS" ? say("register.again") : describe(error);
  return h(
    "form.card",
    { id: "register", onsubmit, oninput: () => failure.clear() },
    h("h2", {}, say("register.title")),
    contestRules(form.contest, form.rules),
    !account() && earlierRound(),
    field("name", withAudience(say("register.name"), true), {
      autocomplete: "name",
      defaultValue: account()?.name ?? "",
    }),
    form.attributes.map(attributeField),
    !account() && !earlierToken && newAccount(),
    form.needsCode && field("code", say("register.code"), { autocomplete: "off" }),
    h("button.main", {}, say("register.button")),
    failure.note("", whyNot),
  );
}

/** @param {string} token @returns {Child} */
export function newTokenCard(token) {
  return (
    readText(UNSAVED_KEY) &&
    token === readText(tokenKey(contestId)) &&
    h(
      "section.card",
      { id: "own-token" },
      h("h2", {}, say("register.done")),
      h("p", {}, say("register.keepToken")),
      h("pre", {}, token),
      h("div.line", {}, saveTokenButton(token), button(say("register.saved"), forgetNewToken)),
    )
  );
}

/** @returns {void} */
export const forgetNewToken = () => remove(UNSAVED_KEY);
