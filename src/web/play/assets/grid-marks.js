// Draws the pencil marks and the colours of a grid's cell.

import { h } from "./dom.js";
import { USUAL_SYMBOLS, shown } from "./picture.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Content} from "./draft.js" */
/** @import {Puzzle} from "./types.js" */

export const COLOURS = [
  "#d6d6d6",
  "#a9a9a9",
  "#ffb3b3",
  "#ffd29e",
  "#fff59d",
  "#b9f0b0",
  "#a8e6f5",
  "#c3c9ff",
  "#f5bdf0",
];
/** The places of corner marks, as "row / column", in the order in which they fill. */
const CORNER_PLACES = ["1 / 1", "1 / 3", "3 / 1", "3 / 3", "1 / 2", "3 / 2", "2 / 1", "2 / 3"];

/**
 * @param {number} index @param {Content} content @param {Puzzle} puzzle
 * @param {string} highlighted The value whose marks stand out. @returns {Child}
 */
export function pencilMarks(index, { notes, centres }, puzzle, highlighted) {
  const [corner, centre] = [notes[index], centres?.[index]].map((marks) => [...(marks ?? "")].sort());
  // A variant may have a cage's sum in the top left corner.
  const places = CORNER_PLACES.slice(puzzle.variant ? 1 : 0);
  const isCrowded = corner.length > places.length;
  /** @param {string} usual @param {string} [place] @returns {Child} */
  const mark = (usual, place) =>
    h("i", { class: usual === highlighted && "same", style: { "grid-area": place ?? "auto" } }, shown(usual, puzzle));
  const cornerStyle = { "--note-columns": String(isCrowded ? Math.ceil(Math.sqrt(corner.length)) : 3) };
  const centreWidth = centre.map((usual) => shown(usual, puzzle)).join(puzzle.inNumbers ? " " : "").length;
  return [
    corner.length > 0 &&
      h(
        "span.notes",
        { class: isCrowded && "crowded", style: cornerStyle },
        corner.map((usual, place) => mark(usual, isCrowded ? undefined : places[place])),
      ),
    centre.length > 0 &&
      h(
        "span.centres",
        { class: puzzle.inNumbers && "spaced", style: { "--count": String(Math.min(Math.max(centreWidth, 4), 9)) } },
        centre.map((usual) => mark(usual)),
      ),
  ];
}

/** Returns a CSS image with a wedge for each of a cell's colours. @param {string} colours @returns {string} */
export function wedges(colours) {
  const share = 100 / colours.length;
  const stops = [...colours].map(
    (usual, place) => `${COLOURS[USUAL_SYMBOLS.indexOf(usual)]} 0 ${share * (place + 1)}%`,
  );
  return colours ? `conic-gradient(from 25deg, ${stops.join(", ")})` : "none";
}

/** Describes a cell's marks and colours, for a screen reader. @param {number} index @param {Content} content @param {Puzzle} puzzle @returns {string[]} */
export function marksInWords(index, { notes, centres, colours }, puzzle) {
  const list = (/** @type {string} */ marks) => [...marks].map((usual) => shown(usual, puzzle)).join(" ");
  return [
    notes[index] && `${say("grid.notes")} ${list(notes[index])}`,
    centres?.[index] && `${say("grid.centres")} ${list(centres[index])}`,
    colours?.[index] && `${say("grid.colours")} ${[...colours[index]].join(" ")}`,
  ].flatMap((words) => words || []);
}
