// The pages can be read on a phone and on a small projector.
const assert = require("node:assert");
const path = require("node:path");
const { test } = require("node:test");
const {
  PHONE,
  isInView,
  open,
  play,
  press,
  screenshots,
  scrollsSideways,
  see,
  show,
  sit,
  type,
} = require("./chromium.cjs");
const { FULL, Judge, ROOT } = require("./judge.cjs");

const NAME = "Константинопольская Александра Вячеславовна";
const fontPx = (locator) => locator.evaluate((element) => parseFloat(getComputedStyle(element).fontSize));

test("on a phone nothing is wider than the screen, and the jury sees whole names and the verdict", async (t) => {
  const judge = await Judge.playing(t, "--end +1h --scoring puzzle --public-attributes school");
  const formula = Array.from({ length: 30 }, (_, term) => `a_{${term}}`).join("+");
  judge.run(`problem update c A --statement ${judge.write("statement.md", `Find $${formula}$.`)}`);
  judge.enrol("sasha", NAME);
  judge.run("participant set c sasha", "school=Lyceum of Physics and Mathematics");
  const rounds = ["c", "second-round", "third-round", "fourth-round", "fifth-round"];
  for (const round of rounds.slice(1)) judge.run(`contest create ${round} --end +1h --scoring puzzle`);
  await judge.submit([{ participant: "sasha", problem: "A", answer: FULL }]);

  const page = await play(t, judge, { viewport: PHONE });
  for (const [address, shown] of [
    ["contests/c/play", "math"],
    ["contests/c/booklet", ".grid"],
    [`series?contests=${rounds}`, "tbody tr"],
  ]) {
    await page.goto(`${judge.url}/${address}`);
    await page.locator(shown).first().waitFor();
    assert(!(await scrollsSideways(page)), address);
    await screenshots(page, `phone-${shown.replace(/\W/g, "")}`);
  }
  assert(await isInView(page.locator("tr[data-id=sasha]")));

  const jury = await sit(t, judge, { viewport: PHONE });
  await show(jury, "submissions");
  const row = jury.locator("tr[data-id='1']");
  await row.scrollIntoViewIfNeeded();
  assert(await isInView(row.locator(".chip")));
  const lineCount = await row
    .getByText(NAME)
    .evaluate((link) => new Set([...link.getClientRects()].map(({ top }) => top)).size);
  assert(lineCount <= 3, `${lineCount} lines`);
  await screenshots(jury, "phone-submissions");
});

test("a pencil mark lies below a cage's sum", async (t) => {
  const judge = await Judge.playing(t);
  const cage = {
    size: 9,
    grid: Array(9).fill(Array(9).fill({})),
    killercage: [{ cells: ["R1C1", "R1C2"], value: "10" }],
  };
  judge.run(`problem replace-tests c A ${judge.write("cage.json", JSON.stringify(cage))}`);
  const page = await play(t, judge, { viewport: PHONE });
  await press(page, "Corner");
  for (const digit of "123456789") await type(page, 0, digit);
  const sum = await page.locator(".editor .drawing text").first().boundingBox();
  const mark = await page.locator(".notes i").first().boundingBox();
  // A text's box reaches below its digits, by about a fifth of its height.
  assert(mark.y >= sum.y + 0.8 * sum.height, JSON.stringify({ sum, mark }));
  await screenshots(page, "phone-pencil");
});

test("a compiler's message is in a font of fixed width", async (t) => {
  const judge = await Judge.playing(t);
  await judge.call("Submit", { participantId: "ann", problemId: "A", compileError: "a.c:1: error: here\n   ^" });
  const [page, jury] = [await play(t, judge), await sit(t, judge)];
  await jury.goto(`${judge.url}/contests/c/jury?view=submissions&submission=1`);
  for (const message of [page.locator("#history"), page.locator(".verdict"), jury.locator("#submission")]) {
    assert.match(
      await message.getByText("error: here").evaluate((text) => getComputedStyle(text).fontFamily),
      /monospace/,
    );
  }
});

test("a small projector has large type, and the latest announcement if it may read that", async (t) => {
  const judge = await Judge.playing(t);
  for (const id of "BCDEF")
    judge.run(`problem create c ${id} ${path.join(ROOT, "examples/variants/A/puzzle.in")} --kind solve`);
  for (let row = 0; row < 25; row++) judge.enrol(`p${row}`, `${NAME} ${row}`);
  await judge.submit([{ participant: "p3", problem: "A", answer: FULL }]);
  judge.run("contest announce c", "Ten minutes more");
  const viewport = { width: 1024, height: 768 };
  const page = await sit(t, judge, { viewport });
  await page.goto(`${judge.url}/contests/c?projector=on`);
  await see(page, "footer #announcement", "Ten minutes more");
  assert((await fontPx(page.locator("td.rank").first())) >= 16);
  await page.waitForFunction(() => {
    const [row, footer] = ["tbody tr:last-child", "footer"].map((part) =>
      document.querySelector(part).getBoundingClientRect(),
    );
    return row.bottom <= footer.top + 1;
  });
  await screenshots(page, "small-projector");

  const stranger = await open(t, `${judge.url}/contests/c?projector=on`, { viewport });
  await see(stranger, "tbody", "Александра");
  assert.doesNotMatch(await stranger.textContent("body"), /Ten minutes/);
});
