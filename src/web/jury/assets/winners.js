// The winners: on the page, as a spreadsheet, and as diplomas.

import { exportFile } from "./api.js";
import { anyOf } from "./attributes.js";
import { address, button, settingChoice, settingNumber } from "./controls.js";
import { h } from "./dom.js";
import { contestId } from "./page.js";
import { attributeChoosers, sharedAttributesOf, card, field, viewLink } from "./pieces.js";
import { printPage } from "./printing.js";
import { endNowButton } from "./schedule.js";
import { saveAs } from "./server.js";
import { TextDraft } from "./text-draft.js";
import { phase } from "./times.js";
import { language, say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */

/** @param {"WINNERS" | "DIPLOMAS"} format @param {string} footer @returns {object} */
const request = (format, footer = "") => ({
  contestId,
  format: `EXPORT_FORMAT_${format}`,
  unfrozen: true,
  anyOf: anyOf(),
  rankBy: address().get("by"),
  winners: { places: Number(address().get("places")), language, footer },
});

/** Shows the spreadsheet itself, so that the page cannot differ from it. @param {string} csv @returns {Child} */
function winnersTable(csv) {
  const delimiter = /[,;]/.exec(csv)?.[0];
  /** @type {string[][]} */
  const lines = [[]];
  for (const [, quoted, plain, end] of csv.matchAll(
    new RegExp(`(?:"((?:[^"]|"")*)"|([^${delimiter}\n]*))([^])`, "gy"),
  )) {
    lines[lines.length - 1].push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === "\n") lines.push([]);
  }
  const [headings, ...rows] = lines.slice(0, -1);
  /** @param {string} tag @param {string[]} cells @returns {Part} */
  const row = (tag, cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h(tag, {}, cell)),
    );
  if (rows.length === 0) return h("p.soft", {}, say("winners.none"));
  return h(
    "div.scrolls",
    {},
    h(
      "table",
      {},
      h("thead", {}, row("th", headings)),
      h(
        "tbody",
        {},
        rows.map((cells) => row("td", cells)),
      ),
    ),
  );
}

/** @param {Office} office @returns {Child} */
function warnings(office) {
  const { contest, counts, rejudges } = office.overview;
  const toOverview = viewLink(say("play.open"), { view: "overview" }, {});
  return [
    phase(contest) !== "ended" && h("p.line.problem-note", {}, say("winners.notEnded"), endNowButton(office)),
    rejudges.length > 0 && h("p.line.problem-note", {}, say("winners.rejudge"), toOverview),
    counts.judgeErrors > 0 && h("p.line.problem-note", {}, say("winners.judgeErrors"), toOverview),
  ];
}

/** @param {Office} office @returns {Part} */
export function winnersView(office) {
  const groupings = sharedAttributesOf(office).map(({ name }) => ({ value: name, label: say("exports.by", { name }) }));
  const draft = new TextDraft(office, "diploma footer");
  const footer =
    draft.text() ?? new Date(office.overview.contest.end).toLocaleDateString(language, { dateStyle: "long" });
  const spreadsheet = () => exportFile(office.token, request("WINNERS"));
  const diplomas = async () => (await exportFile(office.token, request("DIPLOMAS", footer))).text();
  const download = async () => saveAs(`${contestId}-winners.csv`, await spreadsheet());
  const print = () => printPage(`${contestId}-diplomas.html`, diplomas);
  return card(
    "winners",
    say("jury.winners"),
    warnings(office),
    h("p", {}, say("winners.text")),
    h(
      "p.line",
      {},
      attributeChoosers(office),
      groupings.length > 0 && settingChoice("by", say("exports.together"), groupings),
      settingNumber("places", say("winners.places"), "3"),
    ),
    office.show("winners", JSON.stringify(request("WINNERS")), async () => (await spreadsheet()).text(), winnersTable),
    h(
      "label.field",
      {},
      say("winners.footer"),
      field("footer", "", { ...draft.props(), value: footer, maxlength: 200, "aria-label": null }),
    ),
    h(
      "p.line",
      {},
      button(say("winners.print"), () => office.attempt("Export diplomas", print), { class: "main" }),
      button(say("winners.download"), () => office.attempt("Export winners", download)),
    ),
  );
}
