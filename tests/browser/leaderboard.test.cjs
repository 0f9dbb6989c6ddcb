// What the leaderboard and the list of contests show, and how they fit a screen.
const assert = require("node:assert");
const { test } = require("node:test");
const {
  PHONE,
  LAPTOP,
  PROJECTOR,
  confirm,
  gone,
  isInView,
  open,
  play,
  press,
  screenshots,
  scrollsSideways,
  see,
  signIn,
} = require("./chromium.cjs");
const { LONG_NAME, PROBLEMS, crowdedContest } = require("./crowd.cjs");
const { Judge } = require("./judge.cjs");

const shownIds = (page) => page.locator("tbody tr").evaluateAll((rows) => rows.map((row) => row.dataset.id));

/** How many rows are wholly in view, and the text of each cell or name that is cut off. */
function measure(page) {
  return page.evaluate(() => {
    const bottom = document.querySelector("footer").getBoundingClientRect().top;
    const rows = [...document.querySelectorAll("tbody tr")].filter(
      (row) => row.getBoundingClientRect().bottom <= bottom + 1,
    );
    const isCut = (part) => part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 3;
    const parts = [...document.querySelectorAll("tbody td, tbody .name-text, thead span")];
    return { rowCount: rows.length, cut: parts.filter(isCut).map((part) => part.textContent) };
  });
}

for (const [scoring, locale, hours] of [
  ["icpc", "ru", 5],
  ["ioi", "en-GB", 5],
  ["puzzle", "ru", 5],
  ["icpc", "en-GB", 1400],
]) {
  test(`a projector shows every column, fifteen rows and the plot: ${scoring}, ${hours} hours`, async (t) => {
    const judge = await crowdedContest(t, { hours, flags: ["--scoring", scoring, "--freeze", `+${hours * 36}m`] });
    for (const mode of ["", "?projector=on"]) {
      const page = await open(t, `${judge.url}/contests/c${mode}`, { viewport: PROJECTOR, locale });
      await see(page, "tbody .name", LONG_NAME);
      await see(page, "td.pending", "?");
      const { rowCount, cut } = await measure(page);
      assert(rowCount >= 15, `${rowCount} rows`);
      assert.deepEqual(cut, []);
      assert.deepEqual((await page.locator("thead th").allTextContents()).slice(-13), PROBLEMS);
      for (const selector of ["thead th:last-child", ".plot", "#frozen", "#clock", "#page-number"])
        assert(await isInView(page.locator(selector)), selector);
      assert(!(await scrollsSideways(page)));
      if (hours > 24) {
        assert.match(await page.locator("td.solved b").first().textContent(), /^\d+ [A-Z][a-z]+$/);
        assert.match(await page.locator(".plot text").last().textContent(), /^\d+ [A-Z][a-z]+$/);
      }
      await screenshots(page, `board-${scoring}-${hours}${mode && "-turning"}`);
    }
  });
}

test("a projector turns its pages by itself, and leaves nobody out", async (t) => {
  const judge = await crowdedContest(t, { count: 30 });
  const page = await open(t, "about:blank", { viewport: PROJECTOR });
  await page.clock.install();
  await page.goto(`${judge.url}/contests/c`);
  await page.click("#projector");
  await page.waitForFunction(() => {
    const rows = [...document.querySelectorAll("tbody tr")].map((row) => row.getBoundingClientRect());
    const room = document.querySelector("footer").getBoundingClientRect().top - rows.at(-1).bottom;
    return room >= 0 && room < rows[0].height;
  });
  const first = await shownIds(page);
  await page.clock.fastForward(10_000);
  await see(page, "#page-number", "Page 2 of 2");
  assert.equal(new Set([...first, ...(await shownIds(page))]).size, 30);
  await page.clock.fastForward(10_000);
  await see(page, "#page-number", "Page 1 of 2");
});

test("a phone shows a person's whole row, and a laptop keeps the headings and the clock in view", async (t) => {
  const judge = await crowdedContest(t);
  const page = await open(t, `${judge.url}/contests/c?search=Сергей`, { viewport: PHONE });
  await see(page, "tbody .name", LONG_NAME);
  for (const cell of await page.locator("tbody tr > *").all()) assert(await isInView(cell));
  assert.deepEqual((await measure(page)).cut, []);
  assert.equal(
    await page
      .locator("td.cell")
      .last()
      .evaluate((cell) => getComputedStyle(cell, "::before").content),
    '"M"',
  );
  assert(!(await scrollsSideways(page)));

  await page.setViewportSize(LAPTOP);
  await page.fill("#search", "");
  await page.locator("tbody tr").nth(45).scrollIntoViewIfNeeded();
  for (const selector of ["thead th:last-child", "#clock", "#page-number"])
    assert(await isInView(page.locator(selector)), selector);
  assert.deepEqual((await measure(page)).cut, []);
  await screenshots(page, "board-scrolled");
});

test("the page and the search are in the address, and a new page opens at its top", async (t) => {
  const judge = await crowdedContest(t);
  const page = await open(t, `${judge.url}/contests/c`);
  await see(page, "#page-number", "Page 1 of 3");
  await page.locator("tbody tr").last().scrollIntoViewIfNeeded();
  await page.getByLabel("Next page").click();
  await see(page, "#page-number", "Page 2 of 3");
  assert.equal(await page.evaluate(() => `${location.search} ${scrollY}`), "?page=2 0");
  const second = await shownIds(page);
  await page.reload();
  await see(page, "#page-number", "Page 2 of 3");
  assert.deepEqual(await shownIds(page), second);
  await page.goBack();
  await see(page, "#page-number", "Page 1 of 3");

  await page.goto(`${judge.url}/contests/c?page=99`);
  await see(page, "#page-number", "Page 3 of 3");
  await page.fill("#search", "всеволод");
  await see(page, "#page-number", "Page 1 of 1");
  await page.reload();
  await see(page, "footer", "17 contestants");
  assert.equal(await page.inputValue("#search"), "всеволод");
});

test("a search takes words in any order, whatever their case and accents, and namesakes show their ids", async (t) => {
  const names = ["Пётр Ёлкин", "José Núñez-Strauß", "Łukasz O’Brien", "Анна Смирнова", "Анна Смирнова", "<b>Ann</b>"];
  const judge = await crowdedContest(t, { count: 8, names });
  const page = await open(t, `${judge.url}/contests/c`);
  for (const [search, ids] of [
    ["ЕЛКИН петр", "p0"],
    ["strauss nunez JOSE", "p1"],
    ["o'brien lukasz", "p2"],
    ["смир анна", "p3 p4"],
    ["p5", "p5"],
    ["ann петр", ""],
  ]) {
    await page.fill("#search", search);
    const shows = (wanted) =>
      [...document.querySelectorAll("tbody tr")]
        .map((row) => row.dataset.id)
        .sort()
        .join(" ") === wanted;
    await page.waitForFunction(shows, ids);
  }
  await see(page, ".empty", "Nobody has such a name");
  await page.fill("#search", "");
  await see(page, "tbody .name", "<b>Ann</b>");
  assert.deepEqual((await page.locator("tbody .id").allTextContents()).sort(), ["p3", "p4"]);
  await screenshots(page, "board-namesakes");
});

test("the list of contests is live with the running ones first, and the problems appear at the start", async (t) => {
  const judge = await Judge.playing(t, "--start +1h --end +1h");
  judge.run("contest create a --start 2020-01-01T10:00Z --end +1h --title Over");
  judge.run("contest create b --end +1h --visibility participants --title Secret");
  const home = await open(t, judge.url);
  const board = await open(t, `${judge.url}/contests/c`);
  await see(board, "#clock", "Starts in");
  await see(board, "tbody .name", "ann");
  assert.equal(await board.locator("thead th").last().textContent(), "Last solve");
  await screenshots(board, "board-waiting");

  judge.run("contest create z --end +1w --title Running");
  await see(home, ".contest", "Running");
  assert.deepEqual(await home.locator(".contest h2").allTextContents(), ["Running", "c", "Over"]);
  await screenshots(home, "home");
  judge.run("contest update c --start now");
  await see(board, "thead th", /^A$/);
  await see(home, "#sign-in + .contest h2", /^c$/);

  await signIn(home, judge.token);
  await see(home, "#who", "ann");
});

test("a private leaderboard can be signed out of, and leaves the screen when access ends", async (t) => {
  const judge = await Judge.playing(t);
  const page = await open(t, `${judge.url}/contests/c`);
  await see(page, "tbody", "ann");
  judge.run("contest update c --visibility participants --title Secret");
  await gone(page, "tbody");
  await signIn(page, "mistyped");
  await see(page, "#sign-in", "The token is not known");
  await screenshots(page, "board-private");

  await signIn(page, judge.token);
  await see(page, "tbody", "ann");
  await press(page, "Sign out");
  await gone(page, "tbody");
  assert.equal(await page.evaluate(() => localStorage.length), 0);

  await signIn(page, judge.token);
  await see(page, "h1", "Secret");
  judge.resetToken("ann");
  await gone(page, "tbody");
  await see(page, "#sign-in", "no longer works");
});

test("signing out of the leaderboard signs out of the contestant's page too", async (t) => {
  const judge = await Judge.playing(t, "--end +1h --visibility participants");
  const page = await play(t, judge);
  await page.getByRole("link", { name: "Leaderboard" }).click();
  await see(page, "tbody", "ann");
  await press(page, "Sign out");
  await confirm(page, "Sign out and keep my work");
  await gone(page, "tbody");
  await page.goBack();
  await page.locator("#sign-in").waitFor();
});

test("a search follows the roster, and long problem ids keep the ends that tell them apart", async (t) => {
  const judge = await Judge.playing(t);
  for (const week of [1, 2]) judge.run(`problem create c autumn-league-2026-week-${week} --kind solve easy.txt`);
  const page = await open(t, `${judge.url}/contests/c?search=bob`);
  await see(page, "thead th:last-child", /^autumn-l…6-week-2$/);
  judge.enrol("b", "Bob");
  await see(page, "tbody", "Bob");
  for (const name of ["Bobby", "Rob", "Bob1", "Bob2", "Bob3", "Al", "Bob4"]) {
    judge.run(`participant rename c b ${name}`);
    await (name.startsWith("Bob") ? see(page, "tbody", name) : gone(page, "tbody tr"));
  }
  assert.deepEqual(await shownIds(page), ["b"]);
  assert.doesNotMatch(await page.locator("html").textContent(), /Secret/);
});
