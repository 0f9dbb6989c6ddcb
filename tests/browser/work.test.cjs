// Nothing that somebody has typed is lost, or sent by accident. These tests also run in Firefox, and behind nginx.
const assert = require("node:assert");
const { test } = require("node:test");
const {
  PHONE,
  confirm,
  gone,
  open,
  play,
  press,
  screenshots,
  see,
  seeGrid,
  show,
  sit,
  type,
} = require("./chromium.cjs");
const { EASY, FULL, Judge } = require("./judge.cjs");
const { startNetwork } = require("./relay.cjs");

const withCells = (cells, changes) => [...cells].map((cell, index) => changes[index] ?? cell).join("");

async function setUp(t, flags) {
  const judge = await Judge.playing(t, flags);
  const network = await startNetwork(t, judge);
  return { judge, network, url: network.url };
}

function importKeyedPuzzle(judge, puzzle, lines = "R1") {
  judge.write(
    "c/contest.toml",
    `id = "c"\nstart = "now"\nend = "+1h"\n[[problem]]\nid = "A"\nkind = "solve"\nanswer_key = "${lines}"`,
  );
  judge.write("c/A/data/secret/1.in", puzzle);
  judge.run("contest import c --update");
}

test("the latest work follows a puzzle through two corrections and back, and can be undone", async (t) => {
  const { judge, url } = await setUp(t);
  const correct = (puzzle) => judge.run(`problem replace-tests c A ${judge.write("new.txt", puzzle)}`);
  const page = await play(t, judge, { url, viewport: PHONE });
  await type(page, 0, "5");
  await type(page, 8, "9");

  correct(withCells(EASY, { 0: "1" }));
  await seeGrid(page, withCells(EASY, { 0: "1", 8: "9" }));
  await see(page, ".square.corrected", "1");
  await screenshots(page, "play-carried");
  await type(page, 10, "5");
  correct(withCells(EASY, { 0: "1", 80: "5" }));
  await seeGrid(page, withCells(EASY, { 0: "1", 8: "9", 10: "5", 80: "5" }));
  await type(page, 16, "2");

  // The first correction had covered a digit, which comes back.
  correct(EASY);
  await seeGrid(page, withCells(EASY, { 0: "5", 8: "9", 10: "5", 16: "2" }));
  await page.reload();
  await see(page, "#changed", "The jury has changed: A");
  await press(page, "Undo");
  await press(page, "Undo");
  await seeGrid(page, withCells(EASY, { 0: "5", 8: "9" }));
  await page.click("#carried button");
  await gone(page, ".square.corrected");
});

test("a typed answer and an answer key follow their corrected tests", async (t) => {
  const { judge, url } = await setUp(t);
  importKeyedPuzzle(judge, EASY);
  judge.run("problem create c B easy.txt --kind euler");
  const page = await play(t, judge, { url });
  await press(page, "Type the answer key");
  await page.fill("#answer-key", "1234");
  await page.click("[data-id=B]");
  await page.fill(".work textarea", "123");

  importKeyedPuzzle(judge, withCells(EASY, { 0: "1" }));
  judge.run("problem replace-tests c B other.txt");
  await see(page, "#carried", "Your answer is carried over");
  assert.equal(await page.inputValue(".work textarea"), "123");
  await page.click("[data-id=A]");
  await page.locator(".test:has(#answer-key) #carried").waitFor();
  assert.equal(await page.inputValue("#answer-key"), "1234");
});

test("work follows a variant with no givens, a text whose number changes, and a tab that lags", async (t) => {
  const { judge, url } = await setUp(t);
  const killer = (first) => {
    const grid = Array.from({ length: 4 }, (_, row) => [row ? {} : first, {}, {}, {}]);
    return judge.write(
      "killer.json",
      JSON.stringify({ size: 4, grid, killercage: [{ cells: ["R1C1", "R1C2"], value: "3" }] }),
    );
  };
  judge.run(`problem replace-tests c A ${killer({})}`);
  const files = {
    "old/1": "The capital of France?",
    "old/2": "What is two and tree?",
    "new/1": "What is two and three?",
  };
  for (const [name, text] of Object.entries(files))
    for (const end of ["in", "ans"]) judge.write(`${name}.${end}`, text);
  judge.run("problem create c B old --kind text");
  const page = await play(t, judge, { url });
  await page.click("[data-id=B]");
  for (const [number, answer] of ["Paris", "5"].entries()) {
    await page.locator(".tests button").nth(number).click();
    await page.fill(".work textarea", answer);
  }
  judge.run("problem replace-tests c B new");
  await see(page, "#carried", "carried over");
  assert.equal(await page.inputValue(".work textarea"), "5");

  await page.click("[data-id=A]");
  await type(page, 5, "4");
  // Behind a proxy, a key starts with the judge's path.
  const stored = () =>
    page.evaluate(() => Object.entries(localStorage).find(([key]) => /^(\/\S+ )?work.* grid \.{16}/.test(key)));
  judge.run(`problem replace-tests c A ${killer({ value: 1, given: true })}`);
  await seeGrid(page, "1....4..........");
  const [key, work] = await stored();
  await page.evaluate(([key, work]) => localStorage.setItem(key, work), [key, work.replace("4.", "43")]);
  await seeGrid(page, "1....43.........");
});

test("typing goes on through a correction, and a key says when its lines have changed", async (t) => {
  const { judge, url } = await setUp(t);
  importKeyedPuzzle(judge, EASY);
  const page = await play(t, judge, { url });
  await type(page, 0, "5");
  importKeyedPuzzle(judge, withCells(EASY, { 80: "5" }));
  await see(page, ".square.corrected", "5");
  await page.keyboard.press("1");
  await seeGrid(page, withCells(EASY, { 0: "1", 80: "5" }));

  await press(page, "Type the answer key");
  await page.fill("#answer-key", "1234");
  importKeyedPuzzle(judge, EASY, "R2");
  await see(page, "#carried", "has changed the lines");
  await page.keyboard.type("56");
  assert.equal(await page.inputValue("#answer-key"), "123456");
});

test("a solve that the jury takes away is announced", async (t) => {
  const { judge, url } = await setUp(t);
  importKeyedPuzzle(judge, EASY);
  const page = await play(t, judge, { url });
  await press(page, "Type the answer key");
  await page.fill("#answer-key", FULL.slice(0, 9));
  await page.press("#answer-key", "Enter");
  await see(page, "#tabs .solved", "✓");
  judge.run("rejudge c --submission 1 --verdict wrong-answer --reason copied --apply");
  await see(page, "#lost-solve", "no longer counts as solved: A");
});

test("Enter asks before it sends a key that cannot be right", async (t) => {
  const { judge, url } = await setUp(t);
  importKeyedPuzzle(judge, EASY);
  const page = await play(t, judge, { url });
  await press(page, "Type the answer key");
  for (const [key, fault] of [
    ["132456789", "does not agree with its givens"],
    ["123456781", "repeats a value"],
  ]) {
    await page.fill("#answer-key", key);
    await page.press("#answer-key", "Enter");
    await see(page, "dialog", fault);
    await confirm(page, "Cancel");
  }
  await page.fill("#answer-key", FULL.slice(0, 9));
  await page.press("#answer-key", "Enter");
  await see(page, ".verdict", "Accepted");
  assert.deepEqual(judge.verdicts(), ["accepted"]);
});

test("Tab indents a program, and leaves it after Escape", async (t) => {
  const { judge, url } = await setUp(t);
  judge.run("problem update c A --languages python");
  const page = await play(t, judge, { url });
  await page.click(".program textarea");
  await page.keyboard.type("if x:\n");
  await page.keyboard.press("Tab");
  await page.keyboard.type("y = 1");
  const source = () => page.inputValue(".program textarea");
  assert.equal(await source(), "if x:\n    y = 1");
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Tab");
  assert.equal(await source(), "    if x:\n        y = 1");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "submit");
  await page.reload();
  assert.equal(await source(), "if x:\n    y = 1");
  assert.deepEqual(judge.verdicts(), []);
});

test("a juror's texts survive another's answer, a change of view and a reload", async (t) => {
  const { judge, url } = await setUp(t);
  judge.run(`question ask c Why? --token ${judge.token}`);
  const jury = await sit(t, judge, { url });
  await jury.fill("[data-form=announce] textarea", "Ten minutes");
  await jury.click("[data-form=answer] textarea");
  await jury.keyboard.type("Because");
  judge.run("question answer c ann/1 Private");
  await see(jury, "#open-questions", /Private.*which yours would replace/);
  await jury.keyboard.type(" of the rules");
  await show(jury, "people");
  await jury.reload();
  await show(jury, "overview");
  assert.equal(await jury.inputValue("[data-form=announce] textarea"), "Ten minutes");
  assert.equal(await jury.inputValue("[data-form=answer] textarea"), "Because of the rules");

  await press(jury, "Discard my text");
  await gone(jury, "#open-questions .question");
  await show(jury, "questions");
  await press(jury, "Replace the answer");
  assert.equal(await jury.inputValue("[data-form=answer] textarea"), "Private");
  await press(jury, "Sign out");
  await confirm(jury, "Sign out and erase it");
  await jury.locator("#sign-in").waitFor();
  assert.doesNotMatch(await jury.evaluate(() => JSON.stringify(localStorage)), /Private|Ten minutes/);
});

test("signing out on any page first shows a token that has not been kept, and an unsent submission", async (t) => {
  const { judge, network, url } = await setUp(t, "--end +1h --registration open");
  const page = await open(t, `${url}/contests/c/play`);
  await page.fill("[name=name]", "Di");
  await press(page, "Register");
  const token = await page.textContent("#own-token pre");
  network.holds = /ContestService\/Submit/;
  await press(page, "Submit");
  await confirm(page, "Submit");
  await see(page, ".outcome", "Sending");
  await page.getByRole("link", { name: "Leaderboard" }).click();
  await press(page, "Sign out");
  await see(page, "#only-token", token);
  await see(page, "#unsent", "may not have arrived: A");
  await screenshots(page, "sign-out");
  await confirm(page, "Cancel");
  await see(page, "tr[aria-current]", "Di");
  assert.deepEqual(judge.verdicts(), []);
});
