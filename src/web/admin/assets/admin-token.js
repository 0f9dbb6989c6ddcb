// Signs the admin in, by the link that the server prints or by the token.

import { signInFailure } from "./account.js";
import { rpc } from "./api.js";
import { h } from "./dom.js";
import { Refusal } from "./server.js";
import { tokenSignInForm } from "./sign-in.js";
import { ADMIN_KEY, readText, remove, writeText } from "./storage.js";
import { say } from "./words.js";

/** @import {Part} from "./dom.js" */

/** @returns {string | null} */
export const adminToken = () => readText(ADMIN_KEY);

/** @returns {void} */
export const dropAdminToken = () => remove(ADMIN_KEY);

/** @param {string} token @returns {Promise<void>} */
async function signIn(token) {
  const { role } = await rpc("ContestService/WhoAmI", token, {});
  if (role !== "ROLE_ADMIN") throw new Refusal(400, "NOT_THE_ADMIN", "");
  signInFailure.clear();
  writeText(ADMIN_KEY, token);
}

/** The link's code stands after the `#` of the page's address. @returns {Promise<void>} */
export async function signInByLink() {
  addEventListener("hashchange", signInByLink, { once: true });
  const linkCode = new URLSearchParams(location.hash.slice(1)).get("link");
  if (!linkCode) return;
  history.replaceState(null, "", location.pathname + location.search);
  await signInFailure.attempt(async () => signIn((await rpc("AccountService/SignIn", null, { linkCode })).token));
}

/** @returns {Part} */
export const adminSignInForm = () => tokenSignInForm(h("p", {}, say("admin.invitation")), signIn);
