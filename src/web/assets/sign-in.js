// The form that asks for a token.

import { h } from "./dom.js";
import { LastFailure } from "./last-failure.js";
import { Refusal, describe } from "./server.js";
import { say } from "./words.js";

/** @import {Part} from "./dom.js" */

const failure = new LastFailure();

/** @param {unknown} error @returns {string} */
const whyNot = (error) =>
  error instanceof Refusal && [403, 404].includes(error.status) ? say("signIn.other") : describe(error);

/**
 * @param {string} invitation
 * @param {(token: string) => Promise<void>} signIn Rejects if the token is not accepted.
 * @returns {Part}
 */
export function signInForm(invitation, signIn) {
  /** @param {SubmitEvent} event @returns {Promise<void>} */
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("token")).trim();
    // A printed slip shows a participant's token in groups, and a phone may capitalise it.
    const compact = typed.replace(/\s/g, "").toLowerCase();
    const token = /^sj_[\da-f]{32}$/.test(compact) ? compact : typed;
    await failure.attempt(() => signIn(token));
  };
  const field = h("input", {
    name: "token",
    type: "password",
    autocomplete: "off",
    placeholder: say("signIn.token"),
    "aria-label": say("signIn.token"),
  });
  return h(
    "form.card",
    { id: "sign-in", onsubmit, oninput: () => failure.clear() },
    h("p", {}, invitation),
    h("div.line", {}, field, h("button.main", {}, say("signIn.button"))),
    failure.note("", whyNot),
  );
}
