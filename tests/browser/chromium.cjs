// Opens the pages in Chromium. A test fails if one of them has an error or breaks its content security policy.
//
// With BROWSER=firefox, the pages are opened in Firefox.
// With SCREENSHOTS set to a folder, each state that a test names is saved there at the size of three screens.
const assert = require("node:assert");
const { execSync } = require("node:child_process");
const fs = require("node:fs");
const { after } = require("node:test");
const { chromium, firefox } = require("playwright-core");

const PHONE = { width: 375, height: 667 };
const LAPTOP = { width: 1366, height: 768 };
const PROJECTOR = { width: 1920, height: 1080 };
/** Far longer than any step takes on a busy machine. */
const TIMEOUT_MS = Number(process.env.BROWSER_TIMEOUT_MS ?? 60_000);

let launched;
after(async () => (await launched)?.close());

const pathOf = (command) => execSync(`command -v ${command}`).toString().trim();
const launch = () =>
  process.env.BROWSER === "firefox"
    ? firefox.launch({ channel: "moz-firefox", executablePath: pathOf("firefox-esr") })
    : chromium.launch({ executablePath: pathOf("chromium"), args: ["--disable-quic"] });

async function newContext(t, options = {}) {
  launched ??= launch();
  const context = await (
    await launched
  ).newContext({ viewport: LAPTOP, locale: "en-GB", ignoreHTTPSErrors: true, ...options });
  context.setDefaultTimeout(TIMEOUT_MS);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      faults.filter((fault) => !/^Failed to load resource/.test(fault)),
      [],
    );
  });
  return context;
}

async function open(t, url, options) {
  const page = await (await newContext(t, options)).newPage();
  await page.goto(url);
  return page;
}

async function signIn(page, token) {
  await page.fill("[name=token]", token);
  await page.click("#by-token button");
}

/** The contestant's page, signed in. `options.url` leads it through a relay. */
async function play(t, judge, { url = judge.url, ...options } = {}) {
  const page = await open(t, `${url}/contests/c/play`, options);
  page.on("request", (request) => assert(!request.url().includes(judge.token)));
  await signIn(page, judge.token);
  await page.locator("#who").waitFor();
  return page;
}

/** The jury's page, signed in as a new juror, whose id is their name in lower case. */
async function sit(t, judge, { url = judge.url, name = "Eve", ...options } = {}) {
  const { credentials } = JSON.parse(
    judge.run(`participant create c ${name.toLowerCase()} --name ${name} --role jury --json`),
  );
  const page = await open(t, `${url}/contests/c/jury`, options);
  await signIn(page, credentials[0].token);
  await see(page, "#who", name);
  return page;
}

const show = (page, view) => page.click(`#views [data-view=${view}]`);
const confirm = (page, name) => page.locator("dialog").getByRole("button", { name, exact: true }).click();

/** Applies the preview of a correction, and closes its report. */
async function apply(page) {
  await press(page, "Apply");
  await see(page, "#preview", "Applied");
  await press(page, "Close");
}

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return fs.readFileSync(await file.path(), "utf8");
}

const see = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const gone = (page, selector) => page.locator(selector).first().waitFor({ state: "detached" });
const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
const square = (page, index) => page.locator(".editor .square").nth(index);

/** Waits until the grid shows `cells`, with a dot for an empty one. Pencil marks are left out. */
function seeGrid(page, cells) {
  const shows = (wanted) => {
    const squares = [...document.querySelectorAll(".editor .square")];
    return squares.map((cell) => (!cell.children.length && cell.textContent) || ".").join("") === wanted;
  };
  return page.waitForFunction(shows, cells);
}

async function type(page, index, key) {
  await square(page, index).click();
  await page.keyboard.press(key);
}

const upload = (page, content, name = "answer.txt") =>
  page.setInputFiles("[type=file]", { name, mimeType: "text/plain", buffer: Buffer.from(content) });

/** Whether all of the element is on the screen, and nothing covers its middle. */
function isInView(locator) {
  return locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isWithin = left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1;
    return isWithin && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  });
}

const scrollsSideways = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);

async function screenshots(page, name) {
  if (!process.env.SCREENSHOTS) return;
  const own = page.viewportSize();
  const scroll = await page.evaluate(() => scrollY);
  for (const [screen, size] of Object.entries({ own, phone: PHONE, laptop: LAPTOP, projector: PROJECTOR })) {
    await page.setViewportSize(size);
    await page.waitForTimeout(page.url().includes("projector") ? 1500 : 200);
    const fullPage = screen !== "own" && /\/(play|jury|admin)/.test(page.url());
    if (fullPage) await page.evaluate(() => scrollTo(0, 0));
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${screen}.png`, fullPage });
  }
  await page.setViewportSize(own);
  await page.waitForTimeout(1500);
  await page.evaluate((top) => scrollTo(0, top), scroll);
}

module.exports = {
  apply,
  download,
  confirm,
  show,
  sit,
  PHONE,
  LAPTOP,
  PROJECTOR,
  open,
  play,
  signIn,
  see,
  gone,
  press,
  square,
  seeGrid,
  type,
  upload,
  isInView,
  scrollsSideways,
  screenshots,
};
