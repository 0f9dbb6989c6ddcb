// The forms that ask for a username and a password, or for a token.

import { account, accountDetails, signInFailure, signInToAccount, signOutOfAccount } from "./account.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { LastFailure } from "./last-failure.js";
import { Refusal, describe } from "./server.js";
import { say } from "./words.js";

/** @import {Account} from "./account.js" */
/** @import {Child, Part, Props} from "./dom.js" */

const failure = new LastFailure();
let isSigningIn = false;

/** @param {unknown} error @returns {string} */
const whyNot = (error) =>
  error instanceof Refusal && [403, 404].includes(error.status) ? say("signIn.other") : describe(error);

/** @param {string} name @param {Props} props @returns {Part} */
function field(name, props) {
  const label = say(`signIn.${name}`);
  return h("input", { name, placeholder: label, "aria-label": label, required: true, ...props });
}

/** @returns {Part} */
function passwordForm() {
  /** @param {SubmitEvent} event @returns {Promise<void>} */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isSigningIn) return;
    const fields = new FormData(/** @type {HTMLFormElement} */ (event.target));
    const request = { username: String(fields.get("username")), password: String(fields.get("password")) };
    isSigningIn = true;
    await signInFailure.attempt(() => signInToAccount(request).finally(() => (isSigningIn = false)));
  };
  return h(
    "form.line",
    { id: "by-password", key: "by-password", onsubmit, oninput: () => signInFailure.clear() },
    field("username", { type: "text", autocomplete: "username", autocapitalize: "none", spellcheck: "false" }),
    field("password", { type: "password", autocomplete: "current-password" }),
    h("button.main", { "aria-disabled": String(isSigningIn) }, say("signIn.button")),
  );
}

/** @param {Account} current @returns {Part} */
function signedInElsewhere({ name, username }) {
  accountDetails("regularly");
  const who = h("span", {}, say("signIn.notHere", { name, username }));
  return h("p.line", { id: "not-here", key: "not-here" }, who, button(say("signOut.button"), signOutOfAccount));
}

/**
 * @param {string} invitation
 * @param {(token: string) => Promise<void>} signIn Rejects if the token is not accepted.
 * @returns {Part}
 */
export function signInForm(invitation, signIn) {
  const current = account();
  return h(
    "section.card",
    { id: "sign-in" },
    h("p", {}, invitation),
    current ? signedInElsewhere(current) : passwordForm(),
    signInFailure.note(),
    tokenForm(signIn),
    failure.note("", whyNot),
  );
}

/** Like `signInForm`, for somebody who has no account. @param {Child} invitation @param {(token: string) => Promise<void>} signIn @returns {Part} */
export const tokenSignInForm = (invitation, signIn) =>
  h("section.card", { id: "sign-in" }, invitation, signInFailure.note(), tokenForm(signIn), failure.note("", whyNot));

/** @param {(token: string) => Promise<void>} signIn @returns {Part} */
function tokenForm(signIn) {
  /** @param {SubmitEvent} event @returns {Promise<void>} */
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("token")).trim();
    // A printed slip shows a participant's token in groups, and a phone may capitalise it.
    const compact = typed.replace(/\s/g, "").toLowerCase();
    const token = /^sj_[\da-f]{32}$/.test(compact) ? compact : typed;
    await failure.attempt(() => signIn(token));
  };
  return h(
    "form.line",
    { id: "by-token", key: "by-token", onsubmit, oninput: () => failure.clear() },
    field("token", { type: "password", autocomplete: "off" }),
    h("button", {}, say("signIn.withToken")),
  );
}
