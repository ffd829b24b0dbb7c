// node make-page.js OUT: joins the compiled player, three.js and the runtime into the page that `export --web` fills in.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: ["compiled/player/main.js"],
  bundle: true,
  minify: true,
  target: "es2022",
  write: false,
});
const licences = ["../../../LICENSE", "node_modules/three/LICENSE"].map((path) => readFileSync(path, "utf8"));
const script = `/* Mayfly: ${licences[0]}\nthree.js: ${licences[1]} */\n${outputFiles[0].text}`;

if (/<!--|<\/script|@DATA@/i.test(script)) throw new Error("The script cannot stand in a page as it is");
writeFileSync(
  process.argv[2],
  readFileSync("player/page.html", "utf8").replace("@SCRIPT@", () => script),
);
