// Plays the contest that pages.rs has set up.
const assert = require("node:assert");
const { execFileSync, execSync } = require("node:child_process");
const { chromium } = require("playwright-core");

const [binary, token, solution] = process.argv.slice(2);
const url = process.env.SUDOKU_JUDGE_SERVER;
const admin = (line) => execFileSync(binary, line.split(" ")).toString();
const tokenFrom = (line) => admin(line).trim().split(",").pop();

(async () => {
  const executablePath = execSync("command -v chromium").toString().trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  try {
    const context = await browser.newContext({ hasTouch: true });
    // The usual 30 s can be too short on a busy machine.
    context.setDefaultTimeout(120_000);
    const [page, board, faults] = [await context.newPage(), await context.newPage(), []];
    context.on("weberror", (error) => faults.push(error.error()));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().includes(token) && faults.push("the token is in a URL"));
    await board.goto(`${url}/contests/c`);
    await board.getByText("<b>Ann</b>").waitFor();

    await page.bringToFront();
    await page.goto(url);
    await page.fill("[name=token]", token);
    await page.click("#sign-in button");
    const cells = page.locator(".grid button");
    await cells.first().click();
    await page.keyboard.press("2");
    await page.reload();
    assert.equal(await cells.first().textContent(), "2");
    await page.dblclick("text=/^Submit$/");
    await page.locator(".verdict", { hasText: "row 1 repeats 2" }).waitFor();
    assert.match(await cells.nth(1).getAttribute("class"), /conflict/);

    // The same work, typed again, is no second try; and its reply leaves alone what was typed meanwhile.
    await cells.first().click();
    await page.keyboard.press("2");
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/problems/A", (route) => held.then(() => route.continue()), { times: 1 });
    await Promise.all([page.waitForRequest("**/problems/A"), page.click("text=/^Submit$/")]);
    await cells.first().click();
    await page.keyboard.press("7");
    release();
    await page.locator(".verdict", { hasText: "row 1 repeats 2" }).waitFor();
    assert.equal(await cells.first().textContent(), "7");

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
    // New tests show up by themselves, and the work on a test that stays is kept.
    await page.click("#tabs >> text=A");
    await page.locator("h2", { hasText: /^A$/ }).waitFor();
    admin("problem replace-tests c A other.txt easy.txt");
    await page.getByText("The jury has changed this problem").waitFor();
    assert.deepEqual([await cells.nth(80).textContent(), await cells.nth(81).textContent()], ["", "1"]);

    // Work that came too late counts once the contest is extended.
    admin("contest update c --end now");
    await page.click("text=/^Submit$/");
    await page.locator(".verdict", { hasText: "incomplete (practice)" }).waitFor();
    await page.locator(".history tr").nth(3).waitFor();
    const late = JSON.parse(admin("submissions c 4 --json")).submission.practice;
    admin("contest update c --end +1h");
    await page.click("text=/^Submit$/");
    await page.locator(".history tr").nth(4).waitFor();
    assert.deepEqual([late, faults], [true, []]);

    // Work that the browser has no room to keep is still sent.
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await page.click("text=/^Submit$/");
    await page.locator(".verdict", { hasText: "incomplete" }).waitFor();
    await page.reload();

    admin("problem update c B --title Hidden");
    admin("problem replace-tests c B easy.txt --hidden");
    await page.click("#tabs >> text=Hidden");
    await page.getByText("only a runner").waitFor();

    // A reset token leads back to the form, and only signing out forgets the drafts.
    const fresh = tokenFrom("participant reset-tokens c ann");
    await page.getByText("have been reset").waitFor();
    const drafts = () => page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("draft")).length);
    assert.equal(await drafts(), 2);
    await page.fill("[name=token]", fresh);
    await page.click("#sign-in button");
    await Promise.all([page.waitForEvent("load"), page.click("text=Sign out")]);
    assert.equal(await drafts(), 0);

    // A projector signs in to a contest that is not public with a token that cannot play.
    admin("contest update c --visibility participants");
    const viewer = tokenFrom("participant create c projector");
    admin("participant disqualify c projector");
    await board.fill("#search", "");
    await board.fill("[name=token]", viewer);
    await board.click("#sign-in button");
    await board.locator("#sign-in").waitFor({ state: "hidden" });
    await board.getByText("<b>Ann</b>").first().waitFor();
    assert.deepEqual(faults.filter((fault) => !/status of 40[34]/.test(fault)), []);
  } finally {
    await browser.close();
  }
})();
