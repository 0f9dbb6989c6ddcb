// The programming languages that the pages know by name.

/** The built-in languages. Any other is shown by its id. @type {Record<string, {name: string, extensions: string[]} | undefined>} */
export const KNOWN_LANGUAGES = {
  c: { name: "C", extensions: ["c"] },
  cpp: { name: "C++", extensions: ["cpp", "cc", "cxx", "c++"] },
  csharp: { name: "C#", extensions: ["cs"] },
  delphi: { name: "Pascal (Delphi mode)", extensions: ["dpr"] },
  go: { name: "Go", extensions: ["go"] },
  java: { name: "Java", extensions: ["java"] },
  javascript: { name: "JavaScript", extensions: ["js", "cjs", "mjs"] },
  kotlin: { name: "Kotlin", extensions: ["kt"] },
  pascal: { name: "Pascal", extensions: ["pas", "pp"] },
  pypy: { name: "PyPy", extensions: ["py", "py3"] },
  python: { name: "Python", extensions: ["py", "py3"] },
  rust: { name: "Rust", extensions: ["rs"] },
};

/** @param {string} language @returns {string} */
export const programmingLanguageName = (language) => KNOWN_LANGUAGES[language]?.name ?? language;
