// A modal dialog, which must be answered before the page goes on.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { redraw } from "./page.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */

/** @type {{title: string, body: Child, choices: string[], answer: (choice: string | null) => void} | null} */
let question = null;

/** @returns {HTMLDialogElement | null} */
const element = () => document.querySelector("dialog");

/**
 * Shows the dialog, and resolves to the user's choice, or to null if they cancel. The Cancel button has the focus, so
 * that a second press of the key that opened the dialog does no harm.
 * @param {string} title @param {Child} body @param {string[]} choices The keys of their messages.
 * @returns {Promise<string | null>}
 */
export function ask(title, body, choices) {
  if (question) return Promise.resolve(null);
  return new Promise((resolve) => {
    /** @param {string | null} choice @returns {void} */
    const answer = (choice) => {
      question = null;
      element()?.close();
      resolve(choice);
      redraw();
    };
    question = { title, body, choices, answer };
    redraw(() => element()?.showModal());
  });
}

/** @returns {void} */
export const cancelDialog = () => question?.answer(null);

/** @returns {Child} */
export function dialog() {
  if (!question) return null;
  const { title, body, choices, answer } = question;
  const buttons = choices.map((choice, index) =>
    button(say(choice), () => answer(choice), { class: index === 0 && "main" }),
  );
  const cancel = button(say(choices.length ? "dialog.cancel" : "dialog.close"), () => answer(null), {
    autofocus: true,
  });
  return h(
    "dialog.card",
    { oncancel: () => answer(null), "aria-label": title },
    h("h2", {}, title),
    body,
    h("div.line", {}, buttons, cancel),
  );
}
