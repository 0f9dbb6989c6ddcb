// Proposes an id for a new contest.

const CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщыэюя";
const LATIN = "a b v g d e e zh z i y k l m n o p r s t u f h c ch sh sch y e yu ya".split(" ");
const MAX_LENGTH = 40;

/** @param {string} title @param {string[]} taken @returns {string} */
export function idFor(title, taken) {
  const letters = [...title.toLowerCase()].map((letter) => LATIN[CYRILLIC.indexOf(letter)] ?? letter);
  const words = letters
    .join("")
    .normalize("NFD")
    .replace(/[\p{M}ъь]/gu, "")
    .match(/[a-z\d]+/g) ?? ["contest"];
  const stem = words.join("-").slice(0, MAX_LENGTH);
  let id = stem;
  for (let number = 2; taken.includes(id); number++) id = `${stem}-${number}`;
  return id;
}
