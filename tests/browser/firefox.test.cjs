// The main path in Firefox, which Playwright drives only in a build of its own.
const assert = require("node:assert");
const { execSync } = require("node:child_process");
const { test } = require("node:test");
const puppeteer = require("puppeteer-core");
const { EASY, FULL, Judge, WRONG } = require("./judge.cjs");

test("a contestant signs in, errs, solves the puzzle and tops the leaderboard", async (t) => {
  const judge = await Judge.playing(t);
  judge.run(`problem update c A --statement ${judge.write("statement.md", "Fill all $9^2$ cells.")}`);
  judge.run(
    "contest update c --title",
    "A title that is long enough for the first frame of each feed to be compressed",
  );
  const executablePath = execSync("command -v firefox-esr").toString().trim();
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  await page.setViewport({ width: 1366, height: 768 });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  const see = (selector, text) =>
    page.waitForFunction(
      (where, what) => document.querySelector(where)?.textContent.includes(what),
      {},
      selector,
      text,
    );

  await page.goto(judge.url);
  await see(".contest", "left");
  await page.type("[name=token]", judge.token);
  await Promise.all([page.waitForNavigation(), page.click("#by-token button")]);
  await see(".statement msup", "92");
  await (await page.$("[type=file]")).uploadFile(judge.write("wrong.txt", WRONG));
  await see(".test", "Filled in from wrong.txt");
  await page.click("#submit");
  await see(".verdict", "row 1 repeats 2");

  await page.click(".editor .square");
  await page.keyboard.down("Control");
  await page.keyboard.press("z");
  await page.keyboard.up("Control");
  for (const [index, symbol] of [...FULL].entries()) {
    if (EASY[index] !== ".") continue;
    await page.click(`.editor .square:nth-child(${index + 1})`);
    await page.keyboard.press(symbol);
  }
  await page.reload();
  await see(".editor .grid", FULL);
  await page.click("#submit");
  await see(".verdict", "Accepted");
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/firefox-play.png` });

  await page.goto(`${judge.url}/contests/c`);
  await see("td.first", "2 tries");
  judge.enrol("bob");
  await see("tbody", "bob");
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/firefox-board.png` });
  assert.deepEqual(faults, []);
});
