// The example game in Chromium, served as the manual says. tests/bindings/check runs this in a folder that has it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import test from "node:test";
import { chromium } from "playwright-core";

test("the example game is short", () => {
  assert.ok((readFileSync("index.html", "utf8") + readFileSync("game.js", "utf8")).split("\n").length < 100);
});

test("the example game is lost by standing aside, and earns coins on the road", async (context) => {
  const server = createServer(({ url }, response) => {
    response.setHeader("Content-Type", url.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(readFileSync(`.${url}`));
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--enable-unsafe-swiftshader"],
  });
  context.after(() => browser.close());

  const page = await browser.newPage({ viewport: { width: 480, height: 300 } });
  const complaints = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);

  await page.getByText("They broke through.").waitFor();
  assert.equal(await page.locator("output").textContent(), "Coins: 0 · Lives: 0");
  await page.mouse.click(138, 172); // on the first stretch of the road
  await page.getByText(/^Coins: [1-9]\d · Lives: 10$/).waitFor();
  assert.deepEqual(complaints, []);
});
