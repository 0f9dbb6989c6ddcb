// Variants on the contestant's page and the jury's.
const assert = require("node:assert");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const {
  PHONE,
  gone,
  open,
  play,
  press,
  screenshots,
  scrollsSideways,
  see,
  seeGrid,
  signIn,
  square,
  type,
} = require("./chromium.cjs");
const { FULL, Judge, ROOT } = require("./judge.cjs");

const MARKUP = "<img src=x onerror=window.ran=true>";
/** These ones and twos of `FULL` may all change places, but for the cage. */
const OPEN_CELLS = [0, 1, 27, 29, 55, 56];
const GIVENS = FULL.replace(/./g, (digit, index) => (OPEN_CELLS.includes(index) ? "." : digit));
const SWAPPED = FULL.replace(/./g, (digit, index) => (OPEN_CELLS.includes(index) ? 3 - digit : digit));

function killer(sum) {
  const cells = [...GIVENS].map((digit) => (digit === "." ? {} : { value: Number(digit), given: true }));
  const grid = [...Array(9).keys()].map((row) => cells.slice(row * 9, row * 9 + 9));
  const killercage = [{ cells: ["R1C1", "R2C1"], value: sum }];
  return JSON.stringify({ size: 9, grid, killercage, ruleset: MARKUP });
}

async function fillWith(page, cells) {
  for (const [index, digit] of [...cells].entries()) if (GIVENS[index] === ".") await type(page, index, digit);
  await seeGrid(page, cells);
}

test("a broken cage is named and marked, for the contestant and the jury", async (t) => {
  const judge = await Judge.playing(t);
  judge.run(`problem replace-tests c A ${judge.write("killer.json", killer(5))}`);
  const page = await play(t, judge);
  await see(page, ".rules li", "Cages:");
  await see(page, ".ruleset", MARKUP);
  await see(page, ".editor .drawing text", "5");
  await fillWith(page, SWAPPED);
  await press(page, "Submit");
  await see(page, ".verdict", "the cage at r1c1 sums to 6, not 5");
  assert.equal(await page.locator(".editor .conflict").count(), 2);
  await screenshots(page, "broken-cage");
  await type(page, 0, "1");
  await gone(page, ".editor .conflict");
  assert.equal(await page.evaluate(() => window.ran), undefined);

  const { credentials } = JSON.parse(judge.run("participant create c eve --role jury --json"));
  const jury = await open(t, `${judge.url}/contests/c/jury`);
  await signIn(jury, credentials[0].token);
  await jury.click("#views [data-view=submissions]");
  await jury.click("tr[data-id='1'] a");
  await see(jury, "#results .rules", "Cages:");
  assert.equal(await jury.locator("#results .variant .conflict").count(), OPEN_CELLS.length);
  await screenshots(jury, "broken-cage-jury");

  // The same givens with another cage are another puzzle, to which the work is carried over.
  judge.run(`problem replace-tests c A ${judge.write("killer.json", killer(6))}`);
  await see(page, "#carried", "carried over");
  await seeGrid(page, `1${SWAPPED.slice(1)}`);
});

test("the cells lie on their drawing on a phone, and each rule has its words", async (t) => {
  const judge = await Judge.playing(t);
  const puzzle = path.join(ROOT, "examples/variants/F/puzzle.in");
  judge.run(`problem replace-tests c A ${puzzle}`);
  const page = await play(t, judge, { viewport: PHONE });
  await see(page, ".rules li", "Sandwiches:");
  const drawing = await page.locator(".editor .drawing svg").boundingBox();
  const last = await square(page, 80).boundingBox();
  const cell = drawing.width / 11;
  assert(Math.abs(last.x - drawing.x - 9 * cell) < 1 && Math.abs(last.y - drawing.y - 9 * cell) < 1);
  assert(!(await scrollsSideways(page)));
  await screenshots(page, "outside-clues");

  const source = fs.readFileSync(path.join(ROOT, "src/sudoku/constraints/rule.rs"), "utf8");
  const words = [...source.matchAll(/rule\(Rule::\w+, +"([\w-]+)"/g)].map((match) => match[1]);
  const messages = JSON.parse(fs.readFileSync(path.join(ROOT, "src/web/assets/en.json"), "utf8"));
  assert.deepEqual([words.length, words.filter((word) => !messages[`rule.${word}`])], [40, []]);
});
