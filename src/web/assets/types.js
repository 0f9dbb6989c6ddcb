// The types of what the server sends to the contestant's page. The jury's page uses many of them too.

/** @import {Contest} from "./times.js" */

/**
 * @typedef {{id: number, problem: string, time: number, verdict: string, points: number | null, practice: boolean}} Entry
 * @typedef {{id: string, title: string, edition: string, solved: boolean, worthOfSolve: number | null, maxTries: number | null, triesUsed: number, voidCount: number, withdrawn: boolean, latest: Entry | null}} Tab
 * @typedef {{id: string, name: string, disqualified: boolean}} Contestant
 * @typedef {{scoring: string, penaltyMinutes: number, bonusPerMinute: number, bonusEnd: number | null, length: number | null, hasExtension: boolean, text: string}} Rules
 * @typedef {{contest: Contest, rules: Rules, contestant: Contestant, points?: {total: number, bonus: number}, standing?: {rank: number, of: number}, tabs: Tab[], historyStamp: string, correctionCount: number, announcementCount: number, questionStamp: string}} Desk
 */

/**
 * A board's `cells` are one line, with `.` for an empty cell and the usual symbols for the values.
 * @typedef {{cells: string, symbols: string, boxRows: number, boxColumns: number, inNumbers?: boolean, markedRows?: number[], markedColumns?: number[], variant: Variant | null}} Puzzle
 * @typedef {{key: string, rulesKey: string, isLatinSquare: boolean, hasGaps: boolean, svg: string, margin: number, rules: string[], letters: Record<string, string>}} Variant
 * @typedef {{title: string, author: string, ruleset: string}} Caption
 * @typedef {{number: number, key: string, isSample: boolean, input: string, answer: string | null, puzzle: Puzzle | null, caption: Caption | null, sudokupadLink: string | null}} Test
 * @typedef {{type: "grid"} | {type: "text"} | {type: "choice", words: string[]}} Form
 */

/**
 * @typedef {object} Sheet
 * @property {string} id
 * @property {string} title
 * @property {string} edition
 * @property {number} revision
 * @property {string} kind
 * @property {string | null} statementHtml
 * @property {number | null} points
 * @property {number} timeLimitMs
 * @property {number} memoryLimitMb
 * @property {{name: string, bytes: number}[]} attachments
 * @property {Form | null} form
 * @property {string[]} languages
 * @property {Record<string, string[] | undefined>} extensions Those of the runners' languages.
 * @property {{comparison: {ignore_case: boolean, exact_spaces: boolean, tolerances: {absolute: number | null, relative: number | null}}, hasChecker: boolean, isInteractive: boolean, inputFile: string | null, outputFile: string | null}} judging
 * @property {{language: string, text: string}[]} harnesses
 * @property {Test[]} tests
 * @property {Correction | null} correction
 */

/**
 * @typedef {{row: number, column: number}} Place
 * @typedef {{test: number, givens: Place[], constraintsChanged: boolean}} CorrectedTest
 * @typedef {{time: number, corrected: CorrectedTest[], added: number[], removedCount: number}} Correction
 * @typedef {{unit: string, number: number, symbol: string, places: Place[]}} Repeat
 * @typedef {{rule: string, message: string, places: Place[]}} Violation
 * @typedef {Puzzle & {changedGivens: Place[], repeats: Repeat[], violations: Violation[]}} WrongBoard
 * @typedef {{text: string, isCut: boolean}} Excerpt
 * @typedef {{line: number, before: string, after: string}} Passage
 * @typedef {{output: Passage, expected: Passage}} Difference
 * @typedef {{test: number, name: string, verdict: string, message: string, wrongBoard: WrongBoard | null, output: Excerpt, errorOutput: Excerpt, checkerMessage: Excerpt, transcript: Excerpt, difference: Difference | null}} TestFinding
 * @typedef {{verdict: string, note: string | null, tests: TestFinding[], usage: {cpu_time_ms: number, memory_bytes: number} | null}} Findings
 * @typedef {Entry & Findings & {overridden: boolean, outdated: boolean, earlier: string | null, language: string | null, source: string | null, answers: {test: number, text: string}[]}} Detail
 */

export {};
