// The tokens of runners and sites, which serve for every contest.

import { rpc } from "./api.js";
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { ROOT } from "./paths.js";
import { card, table } from "./pieces.js";
import { TypedForm, besideEachOther, enumOptions } from "./typed-form.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @typedef {{name: string, role: string}} NamedToken */

/** The tokens that were made on this page. The judge cannot show them again. @type {Map<string, string>} */
const secrets = new Map();

/** @param {NamedToken} named @returns {Child} */
function secretOf({ name, role }) {
  const secret = secrets.get(name);
  const command = `SUDOKU_JUDGE_TOKEN=${secret} sudoku-judge runner --server ${location.origin}${ROOT.slice(0, -1)}`;
  const isRunner = role === "ROLE_RUNNER";
  return (
    secret &&
    h(
      "p.problem-note",
      {},
      say(isRunner ? "admin.runnerOnce" : "admin.tokenOnce"),
      " ",
      h("code.new-token", {}, isRunner ? command : secret),
    )
  );
}

/** @param {string} token @param {NamedToken[]} tokens @param {() => void} onChange @returns {Part} */
export function tokensCard(token, tokens, onChange) {
  const form = new TypedForm("token", { name: "", role: "ROLE_RUNNER" }, (path) => (path === "id" ? "name" : path));
  const create = async () => {
    const request = { name: form.values.name.trim(), role: form.values.role };
    secrets.set(request.name, (await rpc("AdminService/CreateToken", token, request).finally(onChange)).token);
  };
  /** @param {NamedToken} named @returns {{key: string, cells: Child[]}} */
  const row = ({ name, role }) => {
    const revoke = async () =>
      (await ask(name, h("p", {}, say("admin.revokeText")), ["admin.revoke"])) &&
      form.attempt(() => rpc("AdminService/DeleteToken", token, { name }).finally(onChange));
    const cells = [name, say(`role.${role.slice("ROLE_".length).toLowerCase()}`), button(say("admin.revoke"), revoke)];
    return { key: name, cells };
  };
  const fields = besideEachOther(
    form.input("name", { required: true, words: "tokenName" }),
    form.select("role", enumOptions("ROLE", "role", ["runner", "site"])),
  );
  return card(
    "tokens",
    say("admin.tokens"),
    h("p", {}, say("admin.tokensText")),
    tokens.length > 0 && table(["form.tokenName", "form.role", ""], tokens.map(row)),
    tokens.map(secretOf),
    form.element("people.add", create, fields),
  );
}
