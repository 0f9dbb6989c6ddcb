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
  const [start, , length] = (await page.getAttribute(".editor .drawing svg", "viewBox")).split(" ").map(Number);
  const offset = ((8 * 64 - start) * drawing.width) / length;
  assert(start < -32 && Math.abs(last.x - drawing.x - offset) < 1 && Math.abs(last.y - drawing.y - offset) < 1);
  assert(!(await scrollsSideways(page)));
  await screenshots(page, "outside-clues");

  const source = fs.readFileSync(path.join(ROOT, "src/sudoku/constraints/rule.rs"), "utf8");
  const words = [...source.matchAll(/rule\(Rule::\w+, +"([\w-]+)"/g)].map((match) => match[1]);
  const messages = JSON.parse(fs.readFileSync(path.join(ROOT, "src/web/assets/en.json"), "utf8"));
  assert.deepEqual([words.length, words.filter((word) => !messages[`rule.${word}`])], [40, []]);
});

test("a setter's picture and words are shown, and the link to SudokuPad has no solution", async (t) => {
  const judge = await Judge.playing(t);
  const cells = [...GIVENS].map((digit) => (digit === "." ? {} : { value: digit }));
  const puzzle = {
    cells: [...Array(9).keys()].map((row) => cells.slice(row * 9, row * 9 + 9)),
    overlays: [{ center: [-0.5, 0.5], text: MARKUP.slice(0, 11), fontSize: 12 }],
    lines: [
      {
        wayPoints: [
          [0.5, 0.5],
          [0.5, 1.5],
        ],
        color: "#aa00aa",
        thickness: 9,
      },
    ],
    metadata: { title: "Rise", author: "A. Setter", rules: MARKUP, solution: FULL },
  };
  judge.run(`problem replace-tests c A ${judge.write("rise.json", JSON.stringify(puzzle))}`);
  const page = await play(t, judge);
  await see(page, ".rules", "Rise, by A. Setter");
  await see(page, ".editor .drawing text", MARKUP.slice(0, 11));
  assert.equal(await page.locator(".editor path[stroke='#aa00aa']").count(), 1);
  await fillWith(page, SWAPPED);
  await press(page, "Submit");
  await see(page, ".verdict", "not the setter's solution");
  assert.equal(await page.locator(".editor .conflict").count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
  await screenshots(page, "setters-picture");

  const link = judge.write("link.txt", await page.getAttribute(".elsewhere a", "href"));
  assert.match(judge.run(`convert --to svg ${link}`), /#aa00aa.*A. Setter/);
  assert.equal(judge.run(`solve --rules-only ${link}`).trim(), "many");
  assert.throws(() => judge.run(`solve ${link}`), /several solutions/);
  judge.run("contest update c --hide-sudokupad-links");
  await page.reload();
  await page.locator(".editor").waitFor();
  await gone(page, ".elsewhere");
});

const EMPTY_KILLER = JSON.stringify({
  size: 9,
  grid: Array(9).fill(Array(9).fill({})),
  killercage: [{ cells: ["R1C1", "R1C2"], value: "10" }],
});
const selected = (page) => page.$$eval(".selected", (cells) => cells.map((cell) => Number(cell.dataset.cell)));
const texts = (page, selector) => page.locator(selector).allTextContents();
const colouredCount = (page) =>
  page.$$eval(".square", (cells) => cells.filter((cell) => getComputedStyle(cell).backgroundImage !== "none").length);

async function middleOf(page, index) {
  const { x, y, width } = await square(page, index).boundingBox();
  return { x: x + width / 2, y: y + width / 2 };
}

test("several cells take marks and colours by SudokuPad's keys", async (t) => {
  const judge = await Judge.playing(t);
  judge.run(`problem replace-tests c A ${judge.write("killer.json", EMPTY_KILLER)}`);
  const page = await play(t, judge);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const [from, to] = [await middleOf(page, 0), await middleOf(page, 20)];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 12 });
  await page.mouse.up();
  assert.deepEqual(await selected(page), [0, 10, 20]);
  await square(page, 10).click({ modifiers: ["Control"] });
  await keys("Shift+ArrowRight");
  assert.deepEqual(await selected(page), [0, 20, 21]);

  await keys("Control+Digit5", "Control+Digit3", "Shift+Digit7", "x", "1", "Control+Shift+Digit3", "v", "6");
  assert.deepEqual(
    [await texts(page, ".centres"), await texts(page, ".notes")],
    [Array(3).fill("35"), Array(3).fill("17")],
  );
  assert.equal(await colouredCount(page), 3);
  await screenshots(page, "marks-and-colours");
  await keys("Delete");
  assert.equal(await colouredCount(page), 0);
  await keys("Control+z", "Escape", "c", "5");
  await page.reload();
  await see(page, ".centres", "35");
  assert.deepEqual([await texts(page, ".centres"), await colouredCount(page)], [["35", "35", "3"], 3]);
  await square(page, 40).click();
  await keys("Control+a", "9");
  await seeGrid(page, "9".repeat(81));
});

test("a finger selects several cells by taps and by a drag", async (t) => {
  const judge = await Judge.playing(t);
  judge.run(`problem replace-tests c A ${judge.write("killer.json", EMPTY_KILLER)}`);
  const page = await play(t, judge, { viewport: PHONE, hasTouch: true, isMobile: true });
  const tap = (name) => page.locator(".keys").getByRole("button", { name, exact: true }).tap();
  for (const index of [5, 0]) await square(page, index).tap();
  assert.deepEqual(await selected(page), [0]);
  await tap("Select");
  for (const index of [1, 2, 1]) await square(page, index).tap();
  const screen = await page.context().newCDPSession(page);
  for (const [type, index] of [
    ["touchStart", 27],
    ["touchMove", 36],
    ["touchMove", 45],
  ])
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [await middleOf(page, index)] });
  // A finger that is lifted in motion flings, and the browser then takes the next tap for a stop.
  const timestamp = Date.now() / 1000 + 0.5;
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
  await page.locator("[data-cell='45'].selected").waitFor();
  assert.deepEqual(await selected(page), [0, 2, 27, 36, 45]);
  for (const name of ["Centre", "4", "8", "Corner", "2", "3", "Colour", "5"]) await tap(name);
  assert.deepEqual([await texts(page, ".centres"), await colouredCount(page)], [Array(5).fill("48"), 5]);
  assert(!(await scrollsSideways(page)));
  await screenshots(page, "phone-marks");
});
