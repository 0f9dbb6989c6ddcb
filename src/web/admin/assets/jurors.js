// Adding a juror to the contest.

import { publicAddresses } from "./addresses.js";
import { h } from "./dom.js";
import { ROOT } from "./paths.js";
import { card, viewLink } from "./pieces.js";
import { TypedForm, besideEachOther } from "./typed-form.js";
import { say } from "./words.js";

/** @import {Part} from "./dom.js" */
/** @import {Office} from "./office.js" */

/** The links of the jurors who were added on this page, by name. The judge cannot show them again. @type {[string, string][]} */
const links = [];

/** @param {Office} office @returns {Part} */
export function jurorsView(office) {
  const form = new TypedForm("juror", { id: "", displayName: "" });
  const add = async () => {
    const { networkAddresses } = await office.rpc("SetupService/GetReadiness");
    const juror = { id: form.values.id.trim(), displayName: form.values.displayName.trim(), role: "ROLE_JURY" };
    const { credentials } = await office.rpc("AdminService/CreateParticipants", { participants: [juror] });
    links.push([
      juror.displayName || juror.id,
      `${publicAddresses(networkAddresses)[0]}/#token=${credentials[0].token}`,
    ]);
  };
  return card(
    "jurors",
    say("jury.jurors"),
    h("p", {}, say("jurors.text")),
    form.element(
      "people.add",
      add,
      besideEachOther(form.input("displayName"), form.input("id", { required: true, words: "jurorId" })),
    ),
    links.map(([name, link]) =>
      h("p.problem-note", {}, say("jurors.link", { name }), " ", h("code.new-token", {}, link)),
    ),
    h(
      "p.line",
      {},
      viewLink(say("jurors.list"), { view: "people" }, {}),
      h("a.button", { href: `${ROOT}admin#tokens` }, say("admin.tokens")),
    ),
  );
}
