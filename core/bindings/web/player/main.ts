// The page that `mayfly-cli export --web` writes. `#t=8` after its address opens it paused at 8 seconds.

import { WebGLRenderer } from "three";
import { Simulation } from "../src/index.js";
import { LevelObject } from "../src/three/index.js";
import { Files } from "./files.js";
import { Playback } from "./playback.js";
import { cornersOf, outline, Stage } from "./stage.js";

/** As core/document/web-page.c writes it. */
interface Data {
  level: string;
  files: Record<string, string>;
  hasSounds: boolean;
  /** From the id of each prop that a click uses, to the id of the node that it uses. */
  usable: Record<string, string>;
  texts: Record<"play" | "pause" | "time" | "mute" | "unmute" | "shapes" | "noWebGl" | "missing", string>;
}

const FRAMED_SECONDS = 8;
const CLICK_PIXELS = 6;

const find = <T extends HTMLElement>(selector: string) => document.querySelector(selector) as T;
const data: Data = JSON.parse(find("#data").textContent ?? "");
const canvas = find<HTMLCanvasElement>("canvas");
const slider = find<HTMLInputElement>("#time");

/** Makes a button of two states, and returns their setter and getter. */
function toggle(selector: string, labels: [whenOff: string, whenOn: string], changed: () => void) {
  const button = find(selector);
  const isOn = () => !button.classList.contains("off");
  const set = (on: boolean) => {
    button.classList.toggle("off", !on);
    button.ariaLabel = button.title = labels[+on];
    changed();
  };
  button.onclick = () => set(!isOn());
  set(true);
  return { isOn, set };
}

function watchClicks(stage: Stage, object: LevelObject, use: (node: string) => void): void {
  const usable = new Map(Object.entries(data.usable));
  const usedAt = (event: MouseEvent) => usable.get(object.pickProp(stage.rayThrough(event)) ?? "");
  let pressed = { x: 0, y: 0 };

  canvas.addEventListener("pointerdown", ({ x, y }) => {
    pressed = { x, y };
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.buttons === 0 && usable.size > 0) canvas.style.cursor = usedAt(event) === undefined ? "" : "pointer";
  });
  canvas.addEventListener("click", (event) => {
    const node = usedAt(event);
    if (node !== undefined && Math.hypot(event.x - pressed.x, event.y - pressed.y) < CLICK_PIXELS) use(node);
  });
}

/** The camera is aimed at what the level has come to after a few seconds, or as far as a moment's work gets. */
async function preview() {
  const simulation = await Simulation.load(data.level);
  const start = simulation.time;
  const end = performance.now() + 500;
  while (simulation.time < Math.max(start, FRAMED_SECONDS) && performance.now() < end) simulation.step();
  const points = outline(simulation);
  simulation.close();
  return points;
}

async function main(): Promise<void> {
  const simulation = await Simulation.load(data.level, { events: ["sound"] });
  document.title = find("h1").textContent = simulation.level.name || "Mayfly";

  const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
  if (context === null) throw new Error(data.texts.noWebGl);

  const files = new Files(data.files);
  const stage = new Stage(new WebGLRenderer({ canvas, context }));
  const object = await LevelObject.load(simulation, { manager: files.manager });
  const playback = new Playback(simulation);
  let stale = true;
  const touch = () => {
    stale = true;
  };
  const playing = toggle("#play", [data.texts.play, data.texts.pause], () => files.silence());
  const sounding = toggle("#sound", [data.texts.unmute, data.texts.mute], () => files.silence());
  const scrub = (seconds: number) => {
    playing.set(false);
    playback.seek(seconds);
  };

  const takeColors = () => {
    const { backgroundColor, color } = getComputedStyle(document.body);
    stage.setColors(backgroundColor, color);
    object.setBackdrop(backgroundColor);
    touch();
  };

  takeColors();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", takeColors);
  stage.scene.add(object);
  object.update(stage.camera);
  stage.frame([...(await preview()), ...object.measureScenery().flatMap(cornersOf)]);
  stage.controls.addEventListener("change", touch);
  addEventListener("resize", () => {
    stage.resize();
    touch();
  });
  addEventListener("keydown", (event) => {
    if (event.key === " " && !(event.target instanceof HTMLButtonElement)) playing.set(!playing.isOn());
  });
  watchClicks(stage, object, (node) => {
    playback.use(node);
    playing.set(true);
  });
  slider.ariaLabel = data.texts.time;
  slider.oninput = () => scrub(slider.valueAsNumber);
  find("#sound").hidden = !data.hasSounds;
  find("footer").hidden = false;

  const asked = /^#t=(\d{1,6}(\.\d+)?)$/.exec(location.hash);
  if (asked) scrub(Number(asked[1]));

  const missing =
    object.missing.length > 0 ? ` · ${data.texts.missing.replace("%s", () => object.missing.join(", "))}` : "";
  const show = () => {
    object.update(stage.camera, playback.blend);
    stage.render();
    if (simulation.time > Number(slider.max)) slider.max = String(2 * simulation.time);
    if (playback.goal === undefined) slider.valueAsNumber = simulation.time;
    find("#clock").textContent = slider.ariaValueText = `${simulation.time.toFixed(1)} s`;
    find("#status").textContent = data.texts.shapes.replace("%s", simulation.population.toLocaleString()) + missing;
  };

  for (let before: number | undefined; ; ) {
    const now = await new Promise(requestAnimationFrame);
    if (playing.isOn() || playback.goal !== undefined) {
      playback.run((now - (before ?? now)) / 1000);
      touch();
    }
    for (const sound of simulation.takeEvents()) if (sounding.isOn()) files.play(sound.name, sound.volume);
    if (stale) show();
    if (stale) canvas.dataset.hash = playing.isOn() || playback.goal !== undefined ? "" : simulation.hash;
    stale = false;
    before = now;
  }
}

main().catch((error: Error) => {
  find("#message").textContent = error.message;
});
