// Keeps the new people's secrets in this browser, since the judge cannot show them again, and prints their slips.

import { publicAddresses } from "./addresses.js";
import { listAll, rpc } from "./api.js";
import { anyOf } from "./attributes.js";
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { contestId } from "./page.js";
import { attributeChoosers, sharedAttributesOf, card } from "./pieces.js";
import { printPage, savePage } from "./printing.js";
import { ownRefusal } from "./remarks.js";
import { hasUnsaved, juryDraftPrefix, read, remove, write } from "./storage.js";
import { dateWithYear } from "./times.js";
import { TypedForm, besideEachOther } from "./typed-form.js";
import { slowRpc } from "./upload.js";
import { say } from "./words.js";

/** @import {Part} from "./dom.js" */
/** @import {Participant} from "./newcomers.js" */
/** @import {Office} from "./office.js" */
/** @typedef {{id: string, account: string, token: string, password: string, isPrinted?: boolean}} Slip */

const SLIPS_KEY = `${juryDraftPrefix(contestId)}slips`;

/** @returns {Slip[]} */
export const keptSlips = () => read(SLIPS_KEY, []);

/** @param {Slip[]} slips @returns {void} */
export const restoreSlips = (slips) => (slips.length ? write(SLIPS_KEY, slips) : remove(SLIPS_KEY));

/** A slip replaces its owner's earlier one. @param {Slip[]} slips @returns {void} */
export function keepSlips(slips) {
  const ids = new Set(slips.map(({ id }) => id));
  restoreSlips([...keptSlips().filter(({ id }) => !ids.has(id)), ...slips]);
}

/** @returns {boolean} */
export const hasUnprintedSlips = () => keptSlips().some(({ isPrinted }) => !isPrinted);

/** Returns the participants whom the page's filter matches. @param {Office} office @returns {Promise<Participant[]>} */
const chosenPeople = (office) =>
  listAll("AdminService/ListParticipants", office.token, "participants", { anyOf: anyOf() });

/**
 * Takes the names as they are now, and leaves out the slips of people who have been deleted or were never imported.
 * @param {Office} office @param {TypedForm} form @returns {Promise<string>}
 */
async function slipsHtml(office, form) {
  const present = new Map((await chosenPeople(office)).map((participant) => [participant.id, participant]));
  const isWanted = (/** @type {Slip} */ slip) =>
    present.get(slip.id)?.account === slip.account && !(slip.isPrinted && form.values.onlyNew);
  const slips = keptSlips().filter(isWanted);
  if (slips.length === 0) throw ownRefusal("people", "slips.nobody");
  const { html } = await slowRpc("SetupService/RenderSlips", office.token, {
    contestId,
    people: slips.map(({ id, token, password }) => ({ participant: present.get(id), token, password })),
    address: form.values.address.trim(),
    by: form.values.by,
    startText: dateWithYear(office.overview.contest.start),
    text: say("slips.text"),
    usernameLabel: say("signIn.username"),
    passwordLabel: say("signIn.password"),
  });
  keepSlips(slips.map((slip) => ({ ...slip, isPrinted: true })));
  return html;
}

/** @param {Office} office @param {string[]} networkAddresses @returns {Part} */
function printingForm(office, networkAddresses) {
  const names = sharedAttributesOf(office).map(({ name }) => name);
  const addresses = publicAddresses(networkAddresses);
  const form = new TypedForm("slips", {
    address: addresses[0],
    by: names.find((name) => /^(class|класс)$/i.test(name)) ?? "",
  });
  const name = `${contestId}-slips.html`;
  const slips = keptSlips();
  const forget = async () =>
    (await ask(say("slips.forget"), h("p", {}, say("slips.forgetText")), ["slips.forget"])) && restoreSlips([]);
  const fields = [
    h("p", {}, say("slips.kept", { count: slips.length })),
    hasUnsaved(SLIPS_KEY) && h("p.problem-note", {}, say("slips.notStored")),
    besideEachOther(
      form.input("address", { list: "addresses", required: true }),
      names.length > 0 &&
        form.select(
          "by",
          ["", ...names].map((value) => ({ value, label: value || say("slips.together") })),
        ),
    ),
    h(
      "datalist",
      { id: "addresses" },
      addresses.map((value) => h("option", { value })),
    ),
    /\/\/(localhost|127\.|\[::1\])/.test(form.values.address) &&
      h("p.problem-note", {}, say(networkAddresses.length ? "slips.ownAddress" : "obstacle.LOOPBACK")),
    slips.some(({ isPrinted }) => isPrinted) && hasUnprintedSlips() && form.checkbox("onlyNew"),
  ];
  const others = [
    button(say("slips.save"), () => form.attempt(async () => savePage(name, await slipsHtml(office, form)))),
    button(say("slips.forget"), forget),
  ];
  // The address and the grouping are wanted again for the next slips, so the form is not emptied.
  return form.element("slips.print", () => printPage(name, () => slipsHtml(office, form)), fields, others, "keep");
}

/** @param {Office} office @returns {Promise<void>} */
async function issueNewPasswords(office) {
  const people = (await chosenPeople(office)).filter(({ role, account }) => role === "ROLE_CONTESTANT" && account);
  const question = h("p", {}, say("slips.reissueText", { count: people.length }));
  if (!(await ask(say("slips.reissue"), question, people.length ? ["slips.reissue"] : []))) return;
  for (const { id, account } of people) {
    const { password } = await rpc("AccountService/SetPassword", office.token, { username: account });
    keepSlips([{ id, account, token: "", password }]);
  }
}

/** @param {Office} office @returns {Part} */
export function slipsView(office) {
  const load = () => office.rpc("SetupService/GetReadiness");
  const reissue = () => office.attempt("SetPassword all", () => issueNewPasswords(office));
  return card(
    "slips",
    say("jury.slips"),
    h("p.line", {}, attributeChoosers(office)),
    keptSlips().length > 0
      ? office.show("addresses", "", load, ({ networkAddresses }) => printingForm(office, networkAddresses), "")
      : h("p", {}, say("slips.none")),
    office.overview.counts.contestants > 0 &&
      h("p.line.soft", {}, say("slips.lost"), button(say("slips.reissue"), reissue)),
  );
}
