// Exported pages in Chromium, from a disk and with no network. tests/bindings/check runs this, with MAYFLY_CLI set.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { chromium } from "playwright-core";

const browser = await chromium.launch({
  executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader", "--disable-quic"],
});
after(() => browser.close());

const cli = (...words) => execFileSync(process.env.MAYFLY_CLI, words, { encoding: "utf8" });
const hashAt = (level, seconds) =>
  JSON.parse(cli("simulate", level, "--seconds", seconds).trim().split("\n").at(-1)).hash;

/** Runs `use` on a level's page, which must ask for nothing and complain of nothing. */
async function onPage(level, { address = "", prepare = () => {}, ...options }, use) {
  const context = await browser.newContext({ offline: true, viewport: { width: 640, height: 400 }, ...options });
  const page = await context.newPage();
  const complaints = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on(
    "request",
    (request) => /^(blob:|data:|file:.*page\.html)/.test(request.url()) || complaints.push(request.url()),
  );

  cli("export", level, "--web", "-o", "page.html");
  await page.addInitScript(prepare);
  await page.goto(pathToFileURL("page.html") + address);
  await use(page);
  assert.deepEqual(complaints, []);
  await context.close();
}

/** The red, green and blue of each pixel in a row across the page. */
async function readRow(page, y) {
  const decode = async (png) => {
    const context = new OffscreenCanvas(640, 1).getContext("2d");
    context.drawImage(await createImageBitmap(new Blob([new Uint8Array(png)])), 0, 0);
    return Array.from({ length: 640 }, (_, x) => [...context.getImageData(x, 0, 1, 1).data.slice(0, 3)]);
  };
  return page.evaluate(decode, [...(await page.screenshot({ clip: { x: 0, y, width: 640, height: 1 } }))]);
}

test("every example has the hash of mayfly-cli", async () => {
  const contents = 'import { Simulation } from "mayfly"; globalThis.Simulation = Simulation;';
  const { outputFiles } = await build({ stdin: { contents, resolveDir: "." }, bundle: true, write: false });
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });

  for (const line of readFileSync("hashes", "utf8").trim().split("\n")) {
    const [name, hash] = line.split(" ");
    const play = async (text) => {
      const sim = await globalThis.Simulation.load(text);
      sim.seek(20);
      const { hash } = sim;
      sim.close();
      return hash;
    };
    assert.equal(await page.evaluate(play, readFileSync(`${name}.json`, "utf8")), hash, name);
  }
  await page.close();
});

test("a page is small, and scrubs both ways", () =>
  onPage("fountain.json", { address: "#t=3" }, async (page) => {
    assert.ok(statSync("page.html").size < 1_500_000);
    await page.waitForSelector(`canvas[data-hash="${hashAt("fountain.json", "3")}"]`);
    const countBlue = async () => (await readRow(page, 100)).filter(([red, , blue]) => blue > red + 60).length;
    assert.ok((await countBlue()) > 20);
    await page.getByLabel("Time").fill("0");
    await page.waitForSelector(`canvas[data-hash="${hashAt("fountain.json", "0")}"]`);
    assert.equal(await countBlue(), 0);
  }));

test("on a phone a tap uses a prop, scrubbing plays it again, and names stay text", () =>
  onPage(
    "sample.level.json",
    { address: "#t=0", viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
    async (page) => {
      await page.getByText("Shapes: 0").waitFor();
      assert.equal(await page.title(), JSON.parse(readFileSync("sample.level.json")).name);
      await page.touchscreen.tap(180, 320);
      await page.getByText("Shapes: 3").waitFor();
      for (const [time, count] of [
        ["0", 0],
        ["1", 3],
      ]) {
        await page.getByLabel("Time").fill(time);
        await page.getByText(`Shapes: ${count}`).waitFor();
      }
    },
  ));

test("a page carries its models, pictures and sounds, and names those that are missing", { timeout: 180_000 }, () => {
  const level = JSON.parse(readFileSync("chimes.json"));
  const files = { coin: "models/coin.glb", split: "./models/split.gltf", lost: "lost #1.glb" };
  const split = {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, scale: [-1, 1, 1] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [0, 0, 0], max: [1, 1, 0] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: "its%20part.bin", byteLength: 36 }],
  };
  writeFileSync("models/split.gltf", JSON.stringify(split));
  writeFileSync("models/its part.bin", new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]));
  level.models = Object.entries(files).map(([name, file]) => ({ name: `game:${name}`, file }));
  level.materials = [{ name: "game:flame", texture: "models/flames.png" }];
  level.nodes.push(
    { id: "coin", type: "prop", shape: "game:coin" },
    { id: "split", type: "prop", shape: "game:split" },
    { id: "lost", type: "prop", shape: "game:lost", material: "game:flame" },
  );
  writeFileSync("laden.json", JSON.stringify(level));

  const prepare = () => {
    HTMLMediaElement.prototype.play = async function () {
      globalThis.heard = await (await fetch(this.src)).text();
    };
  };
  return onPage("laden.json", { prepare }, async (page) => {
    await page.getByText(/Could not draw: lost #1\.glb$/).waitFor();
    while (!(await page.evaluate(() => globalThis.heard?.startsWith("RIFF")))) await page.waitForTimeout(100);
  });
});

test("a page follows the viewer's theme, and white glow shows on both", () => {
  const prop = { id: "a", type: "prop", shape: "quad", material: "glow", color: "#ffffff", scale: [4, 4, 4] };
  writeFileSync(
    "glow.json",
    JSON.stringify({ format: "mayfly-level", version: 1, nodes: [{ ...prop, position: [0, 50, 0] }] }),
  );

  return onPage("glow.json", { address: "#t=0" }, async (page) => {
    await page.waitForSelector("canvas[data-hash]");
    for (const [colorScheme, expected] of [
      ["light", [0xee, 0xf1, 0xf5]],
      ["dark", [0x19, 0x1b, 0x22]],
    ]) {
      await page.emulateMedia({ colorScheme });
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      const { 630: ground, 340: glow } = await readRow(page, 200);
      assert.deepEqual(ground, expected);
      assert.ok(Math.abs(glow[0] - ground[0]) > 20, `${glow} on ${ground}`);
    }
  });
});

test("a browser without WebGL gets a message", () => {
  const prepare = () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  return onPage("fountain.json", { prepare }, (page) => page.getByRole("alert").getByText("WebGL").waitFor());
});
