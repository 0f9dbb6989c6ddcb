// The form that asks for a token.

import { h } from "./dom.js";
import { redraw } from "./page.js";
import { Refusal, describe } from "./server.js";
import { say } from "./words.js";

/** @import {Part} from "./dom.js" */

/** @type {unknown} */
let failure = null;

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
    failure = await signIn(token).catch((error) => error);
    redraw();
  };
  const field = h("input", {
    name: "token",
    type: "password",
    autocomplete: "off",
    placeholder: say("signIn.token"),
    "aria-label": say("signIn.token"),
  });
  const isOfAnother = failure instanceof Refusal && [403, 404].includes(failure.status);
  return h(
    "form.card",
    { id: "sign-in", onsubmit },
    h("p", {}, invitation),
    h("div.line", {}, field, h("button.main", {}, say("signIn.button"))),
    Boolean(failure) && h("p.problem-note", { role: "alert" }, isOfAnother ? say("signIn.other") : describe(failure)),
  );
}
