// Plays behind the proxy of proxies.rs, which wants a password and refuses the first two submissions.
const assert = require("node:assert");
const { execSync } = require("node:child_process");
const { chromium } = require("playwright-core");

const [url, token, solution] = process.argv.slice(2);

(async () => {
  const executablePath = execSync("command -v chromium").toString().trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  try {
    const context = await browser.newContext();
    // The usual 30 s can be too short on a busy machine.
    context.setDefaultTimeout(120_000);
    const page = await context.newPage();

    // A projector has the password in its address, and the browser remembers it from then on.
    await page.goto(`${url.replace("://", "://hall:secret@")}/contests/c`);
    await page.getByText("bob").first().waitFor();

    // The judge's own refusal of a token does not make the browser forget the password.
    await page.goto(url);
    await page.fill("[name=token]", "unknown");
    await page.click("#by-token button");
    await page.getByText("The token is not known").waitFor();
    await page.fill("[name=token]", token);
    await page.click("#by-token button");

    await page.setInputFiles("[type=file]", { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(solution) });
    await page.getByText("Filled in from a.txt").waitFor();
    await page.click("#submit");
    await page.getByText("too large (HTTP 413)").waitFor();
    await page.click("#submit");
    await page.getByText("No reply has come").waitFor();
    await page.locator(".verdict", { hasText: "Accepted" }).waitFor();

    // A proxy's refusal says nothing about the token, so it signs nobody out.
    await page.route("**/desk*", (route) => route.fulfill({ status: 403, body: "<html>" }));
    await page.reload();
    await page.getByText("A proxy in front of the judge refused the request").waitFor();
    assert.equal(await page.evaluate(() => localStorage.getItem("token c")), token);
  } finally {
    await browser.close();
  }
})();
