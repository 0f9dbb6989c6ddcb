// Downloading the results.

import { exportFile } from "./api.js";
import { anyOf } from "./attributes.js";
import { address, button, settingChoice, settingSwitch } from "./controls.js";
import { h } from "./dom.js";
import { contestId } from "./page.js";
import { attributeChoosers, attributesOf, card } from "./pieces.js";
import { saveAs } from "./server.js";
import { say } from "./words.js";

/** @import {Part} from "./dom.js" */
/** @import {Office} from "./office.js" */

const EXTENSIONS = { standings: "csv", submissions: "csv", "clics-scoreboard": "json", "clics-feed": "ndjson" };

/** @param {Office} office @param {keyof typeof EXTENSIONS} format @param {object} settings Fields of `ExportRequest`. @returns {Part} */
export function downloadButton(office, format, settings) {
  const download = async () => {
    const file = await exportFile(office.token, {
      contestId,
      format: `EXPORT_FORMAT_${format.toUpperCase().replace("-", "_")}`,
      unfrozen: true,
      anyOf: anyOf(),
      ...settings,
    });
    saveAs(`${contestId}-${format}.${EXTENSIONS[format]}`, file);
  };
  return button(say(`exports.${format}`), () => office.attempt(`Export ${format}`, download), {
    disabled: office.underWay.has(`Export ${format}`),
  });
}

/** @param {Office} office @returns {Part} */
export function exportsView(office) {
  const names = attributesOf(office).map(({ name }) => name);
  const settings = {
    rankBy: address().get("by"),
    submittedOnly: address().has("submitted"),
    columns: address().has("private") ? names : [],
  };
  const formats = /** @type {(keyof typeof EXTENSIONS)[]} */ (Object.keys(EXTENSIONS));
  const offered = formats.filter((format) => office.overview.setup.hasClicsExports || !format.startsWith("clics"));
  const groupings = names.map((name) => ({ value: name, label: say("exports.by", { name }) }));
  return card(
    "exports",
    say("jury.exports"),
    h("p", {}, say("exports.text")),
    h(
      "p.line",
      {},
      attributeChoosers(office),
      names.length > 0 && settingChoice("by", say("exports.together"), groupings),
    ),
    h(
      "p.line",
      {},
      settingSwitch("submitted", say("filter.submitted")),
      names.length > 0 && settingSwitch("private", say("exports.private")),
    ),
    h(
      "p.line",
      {},
      offered.map((format) => downloadButton(office, format, settings)),
    ),
  );
}
