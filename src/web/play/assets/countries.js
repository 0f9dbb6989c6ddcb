// The names of countries, so that one country is not registered under several spellings.

import { language } from "./words.js";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/**
 * Maps each country's name in the language `code` to its English name.
 * @param {string} code @returns {Map<string, string>}
 */
function countriesIn(code) {
  const [own, english] = [code, "en"].map((each) => new Intl.DisplayNames(each, { type: "region" }));
  const regions = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  // Codes from XA to XJ, and ZZ, stand for no place.
  const known = regions.filter((region) => english.of(region) !== region && !/X[A-J]|ZZ/.test(region));
  return new Map(known.map((region) => [String(own.of(region)), String(english.of(region))]));
}

/** @type {Record<string, string[]>} */
const sortedNames = {};

/** Returns the countries' names in the reader's language, sorted. @returns {string[]} */
export const countryNames = () =>
  (sortedNames[language] ??= [...countriesIn(language).keys()].sort(new Intl.Collator(language).compare));

/**
 * Returns the English name of the country that was typed, or else the text as it is.
 * @param {string} typed @returns {string}
 */
export function usualCountryName(typed) {
  const { compare } = new Intl.Collator(language, { sensitivity: "base" });
  const all = [...countriesIn(language), ...countriesIn("en")];
  return all.find(([name]) => compare(name, typed.trim()) === 0)?.[1] ?? typed;
}
