// Plays the contest that pages.rs has set up.
const assert = require("node:assert");
const { execSync } = require("node:child_process");
const { chromium } = require("playwright-core");

const [url, token, solution] = process.argv.slice(2);

(async () => {
  const executablePath = execSync("command -v chromium").toString().trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  try {
    const context = await browser.newContext({ hasTouch: true });
    const [page, board, faults] = [await context.newPage(), await context.newPage(), []];
    context.on("weberror", (error) => faults.push(error.error()));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().includes(token) && faults.push("the token is in a URL"));
    await board.goto(`${url}/contests/c`);
    await board.getByText("<b>Ann</b>").waitFor();

    await page.bringToFront();
    await page.goto(url);
    await page.fill("[name=token]", token);
    await page.click("text=Sign in");
    const cells = page.locator(".grid button");
    await cells.first().click();
    await page.keyboard.press("2");
    await page.reload();
    assert.equal(await cells.first().textContent(), "2");
    await page.dblclick("text=/^Submit$/");
    await page.locator(".verdict", { hasText: "row 1 repeats 2" }).waitFor();
    assert.match(await cells.nth(1).getAttribute("class"), /conflict/);

    for (const [index, digit] of [...solution].entries()) {
      if ((await cells.nth(index).textContent()) === digit) continue;
      await cells.nth(index).tap();
      await page.locator(".pad button", { hasText: digit }).tap();
    }
    await page.click("text=/^Submit$/");
    await page.locator(".verdict", { hasText: "accepted" }).waitFor();
    await board.locator("td.first", { hasText: "2 tries" }).waitFor();

    await page.click("#tabs >> text=B");
    await page.locator("h2", { hasText: /^B$/ }).waitFor();
    await page.setInputFiles("[type=file]", { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("\ufefftrue", "utf16le") });
    await page.click("text=/^Submit$/");
    await page.locator(".history tr").nth(2).waitFor();
    await board.locator("td.first").nth(1).waitFor();
    await board.fill("#search", "nobody");
    await board.getByText("Nobody to show").waitFor();
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
})();
