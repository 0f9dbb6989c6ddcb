// A contestant's work is shown as it will be sent, and is never lost.
const assert = require("node:assert");
const { test } = require("node:test");
const {
  PHONE,
  gone,
  isInView,
  play,
  press,
  screenshots,
  scrollsSideways,
  see,
  seeGrid,
  signIn,
  square,
  type,
  upload,
} = require("./chromium.cjs");
const { EASY, FULL, Judge, OTHER, WRONG } = require("./judge.cjs");

const withCell = (cells, index, symbol) => cells.slice(0, index) + symbol + cells.slice(index + 1);

test("an upload fills the grid, and outlasts a redraw, another problem, a token reset and a change on disk", async (t) => {
  const judge = await Judge.playing(t);
  judge.run("problem create c B --kind solve other.txt");
  const page = await play(t, judge);
  await page.setInputFiles("[type=file]", judge.write("mine.txt", Buffer.from(`\ufeff${FULL}`, "utf16le")));
  await seeGrid(page, FULL);
  await screenshots(page, "play-uploaded");
  judge.write("mine.txt", WRONG);
  judge.run("problem update c A --title Renamed");
  await see(page, ".sheet h2", "Renamed");
  await page.click("[data-id=B]");
  await seeGrid(page, OTHER);
  await page.click("[data-id=A]");
  const token = judge.resetToken("ann");
  await see(page, "#sign-in", "Your work is kept");
  await screenshots(page, "play-signed-out");
  await signIn(page, token);
  await seeGrid(page, FULL);
  await page.click("#submit");
  await see(page, ".verdict", "Accepted");
  assert.deepEqual(judge.verdicts(), ["accepted"]);
});

test("a paste or an upload can be undone, and one that does not fit changes nothing", async (t) => {
  const judge = await Judge.playing(t);
  const page = await play(t, judge, { permissions: ["clipboard-read", "clipboard-write"] });
  await type(page, 0, "7");
  const own = withCell(EASY, 0, "7");
  await page.evaluate((text) => navigator.clipboard.writeText(text), FULL);
  await page.keyboard.press("Control+v");
  await seeGrid(page, FULL);
  await page.keyboard.press("Control+z");
  await seeGrid(page, own);
  await press(page, "Paste");
  await page.fill("dialog textarea", WRONG);
  await screenshots(page, "play-paste");
  await press(page, "Fill it in");
  await seeGrid(page, WRONG);
  await page.reload();
  await press(page, "Undo");
  await seeGrid(page, own);

  for (const [content, message] of [
    [FULL.slice(1), "80 cells"],
    [withCell(FULL, 1, "9"), "given in row 1, column 2"],
    ["", "It is empty"],
    ["1".repeat(3e6), "larger than 2048 KiB"],
  ]) {
    await upload(page, content);
    await see(page, ".problem-note", message);
    await seeGrid(page, own);
  }
  await page.evaluate(
    () =>
      (FileReader.prototype.readAsDataURL = function () {
        this.onerror();
      }),
  );
  await upload(page, FULL);
  await see(page, ".problem-note", "The browser could not open the file");
});

test("a file sets the YES or NO that is shown, and the one that is shown is sent", async (t) => {
  const judge = await Judge.playing(t);
  judge.run(`problem create c B --kind solved ${judge.write("full.txt", FULL)} ${judge.write("wrong.txt", WRONG)}`);
  const page = await play(t, judge);
  await page.click("[data-id=B]");
  await press(page, "YES");
  await upload(page, "no\r\n");
  await see(page, ".choice [aria-pressed=true]", "NO");
  await press(page, "YES");
  await press(page, "Test 2, not finished");
  await press(page, "NO");
  await page.click("#submit");
  await see(page, ".verdict", "Accepted");
  await screenshots(page, "play-words");
});

test("two tabs work on the same answer", async (t) => {
  const judge = await Judge.playing(t);
  judge.run(`problem create c B --kind euler ${judge.write("two.txt", `${EASY}\n${OTHER}\n`)}`);
  const first = await play(t, judge);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await seeGrid(second, EASY);
  await type(first, 0, "1");
  await seeGrid(second, withCell(EASY, 0, "1"));
  await type(second, 8, "9");
  await seeGrid(first, withCell(withCell(EASY, 0, "1"), 8, "9"));

  for (const page of [first, second]) await page.click("[data-id=B]");
  await first.locator(".work textarea").pressSequentially("24");
  await second.waitForFunction(() => document.querySelector(".work textarea").value === "24");
  await second.locator(".work textarea").press("End");
  await second.keyboard.press("6");
  await first.waitForFunction(() => document.querySelector(".work textarea").value === "246");
  await first.click("#submit");
  await see(second, ".verdict", "Accepted");
  await screenshots(second, "play-text");
});

test("signing out asks before it erases anything", async (t) => {
  const judge = await Judge.playing(t);
  const page = await play(t, judge);
  await type(page, 0, "1");
  for (const [choice, cells] of [
    ["Sign out and keep my work", withCell(EASY, 0, "1")],
    ["Sign out and erase it", EASY],
  ]) {
    await page.click("#sign-out");
    await press(page, "Cancel");
    await page.click("#sign-out");
    await screenshots(page, "play-sign-out");
    await press(page, choice);
    await gone(page, ".desk");
    assert.equal(await page.evaluate(() => localStorage.length === 0), cells === EASY);
    await signIn(page, judge.token);
    await seeGrid(page, cells);
  }
});

test("work on a test that is replaced and restored comes back, and the pad keeps its cell through a redraw", async (t) => {
  const judge = await Judge.playing(t);
  const page = await play(t, judge);
  assert(await page.locator(".pad button").first().isDisabled());
  await type(page, 8, "9");
  judge.run("problem replace-tests c A other.txt");
  await seeGrid(page, OTHER);
  await type(page, 80, "5");
  judge.run("problem replace-tests c A other.txt easy.txt");
  await press(page, "Test 2, not finished");
  await seeGrid(page, withCell(EASY, 8, "9"));
  await square(page, 10).click();
  judge.run("problem replace-tests c A easy.txt");
  await gone(page, ".tests");
  await page.locator(".pad button", { hasText: "5" }).click();
  await seeGrid(page, withCell(withCell(EASY, 8, "9"), 10, "5"));
});

test("work that the browser has no room for gets a warning, and is still sent", async (t) => {
  const judge = await Judge.playing(t);
  const page = await play(t, judge);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await upload(page, FULL);
  await see(page, "#unsaved", "cannot save your work");
  await page.click("#submit");
  await see(page, ".verdict", "Accepted");
});

test("the grid has pencil marks, undo and redo, and highlights the selected value", async (t) => {
  const judge = await Judge.playing(t);
  const puzzle = [...FULL].map((symbol, cell) => (cell % 3 === 2 ? symbol : ".")).join("");
  judge.run(`problem replace-tests c A ${judge.write("hard.txt", puzzle)}`);
  const page = await play(t, judge);
  await type(page, 0, "Space");
  for (const key of ["4", "2", "6", "4", "z", "ArrowRight", "Shift+Digit7", "Shift+Digit5", "ArrowDown", "5"])
    await page.keyboard.press(key);
  assert.deepEqual(await page.locator(".notes").allTextContents(), ["26", "57"]);
  await seeGrid(page, withCell(puzzle, 10, "5"));
  assert.deepEqual(
    await page.locator(".same:not(:empty)").allTextContents(),
    Array(2 + puzzle.match(/5/g).length).fill("5"),
  );
  await screenshots(page, "play-pencil");
  await press(page, "Undo");
  await page.keyboard.press("Control+z");
  assert.deepEqual(await page.locator(".notes").allTextContents(), ["26", "7"]);
  await page.keyboard.press("Control+Shift+z");
  await press(page, "Redo");
  await seeGrid(page, withCell(puzzle, 10, "5"));
  await type(page, 0, "Backspace");
  await type(page, 2, "9");
  assert.deepEqual(await page.locator(".notes").allTextContents(), ["57"]);
  await seeGrid(page, withCell(puzzle, 10, "5"));
});

test("a 16x16 in 0-F is drawn in 0-F and solved on a phone, and the arrow keys keep to the screen", async (t) => {
  const judge = await Judge.playing(t);
  const value = (cell) => ((Math.floor(cell / 16) % 4) * 4 + Math.floor(cell / 64) + cell) % 16;
  const solution = Array.from({ length: 256 }, (_, cell) => value(cell).toString(16).toUpperCase());
  const open = [0, 15, 77, 130, 255];
  const puzzle = solution.map((symbol, cell) => (open.includes(cell) ? "." : symbol)).join("");
  judge.run(`problem replace-tests c A ${judge.write("hex.txt", puzzle)} --symbols 0-F`);
  const page = await play(t, judge, { viewport: PHONE, hasTouch: true, isMobile: true });
  await seeGrid(page, puzzle);
  assert.equal((await page.locator(".pad button").allTextContents()).join(""), "0123456789ABCDEF");
  await page.locator(".editor").evaluate((editor) => editor.scrollIntoView());
  for (const selector of [".window", ".pad", ".modes", ".actions"])
    assert(await isInView(page.locator(selector)), selector);
  assert((await page.locator(".pad button").first().boundingBox()).width >= 40 && !(await scrollsSideways(page)));
  await screenshots(page, "play-16x16");

  await page.getByRole("button", { name: "Zoom" }).tap();
  assert((await square(page, 0).boundingBox()).width >= 40);
  for (const cell of open) {
    await square(page, cell).tap();
    await page.locator(".pad button", { hasText: solution[cell] }).tap();
  }
  await screenshots(page, "play-16x16-zoomed");
  await page.setViewportSize({ width: 375, height: 300 });
  for (const [key, lastCell] of [
    ["ArrowUp", 15],
    ["ArrowLeft", 0],
    ["ArrowDown", 240],
  ]) {
    for (let step = 0; step < 17; step++) {
      await page.keyboard.press(key);
      assert(await isInView(page.locator(".selected")), `${key} ${step}`);
    }
    assert.match(await square(page, lastCell).getAttribute("class"), /selected/);
  }
  await page.tap("#submit");
  await see(page, ".verdict", "Accepted");
});

test("work comes over to a puzzle whose clue the jury has corrected, and a reload keeps to the same test", async (t) => {
  const judge = await Judge.playing(t);
  judge.run("problem replace-tests c A other.txt easy.txt");
  const page = await play(t, judge);
  await page.click(".tests button:last-child");
  await type(page, 0, "5");
  await type(page, 8, "9");
  await page.reload();
  await seeGrid(page, withCell(withCell(EASY, 0, "5"), 8, "9"));
  judge.run(`problem replace-tests c A other.txt ${judge.write("mended.txt", withCell(EASY, 0, "1"))}`);
  await see(page, "#changed", "changed");
  await seeGrid(page, withCell(withCell(EASY, 0, "1"), 8, "9"));
});

test("a 12x12 in numbers is drawn and typed in numbers", async (t) => {
  const judge = await Judge.playing(t);
  const value = (cell) => (((Math.floor(cell / 12) % 3) * 4 + Math.floor(cell / 36) + cell) % 12) + 1;
  const open = [0, 9, 11];
  const text = Array.from(
    { length: 144 },
    (_, cell) => (open.includes(cell) ? 0 : value(cell)) + (cell % 12 < 11 ? " " : "\n"),
  );
  judge.run(`problem replace-tests c A ${judge.write("twelve.txt", text.join(""))}`);
  const page = await play(t, judge);
  await see(page, ".pad button:last-child", "12");
  await type(page, 11, "Space");
  await page.keyboard.type("2311z");
  assert.deepEqual(await page.locator(".notes i").allTextContents(), ["2", "3", "11"]);
  await screenshots(page, "play-numbers");
  for (const cell of open) {
    await square(page, cell).click();
    await page.keyboard.type(String(value(cell)));
    await see(page, ".selected", new RegExp(`^${value(cell)}$`));
  }
  await page.click("#submit");
  await see(page, ".verdict", "Accepted");
});

test("typing over a selection is a step of its own, and steps give way when the browser is full", async (t) => {
  const judge = await Judge.playing(t);
  judge.run("problem update c A --languages python --open");
  const page = await play(t, judge);
  await press(page, "Program");
  await page.locator(".work textarea").pressSequentially("first");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("second");
  await press(page, "Undo");
  assert.equal(await page.inputValue(".work textarea"), "first");

  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(`expendable ${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await upload(page, "print(1)\n".repeat(100), "a.pas");
  await see(page, ".program [role=alert]", "no language with the extension .pas");
  await page.reload();
  assert.equal(await page.inputValue(".work textarea"), "print(1)\n".repeat(100));
});
