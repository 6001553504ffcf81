// Bundles the page and the worker with the WebAssembly build into build/site. Run from the project's root.
import { build } from "esbuild";
import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { collectNotices } from "./notices.ts";

const SITE = "build/site";

// The folder itself stays, since a server may be standing in it.
mkdirSync(SITE, { recursive: true });
for (const name of readdirSync(SITE)) rmSync(`${SITE}/${name}`, { recursive: true });

const { metafile } = await build({
  entryPoints: ["web/src/main.ts", "web/src/worker.ts", "web/src/style.css"],
  outdir: SITE,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".pincer": "text", ".ttf": "file", ".woff": "file", ".woff2": "file" },
  assetNames: "fonts/[name]",
  alias: { "pincer:app": resolve("build/wasm/app.js"), "pincer:planner": resolve("build/wasm/planner.js") },
  metafile: true,
  logLevel: "warning",
});

for (const file of ["web/index.html", "web/icon.svg", "build/wasm/app.wasm", "build/wasm/planner.wasm"]) {
  copyFileSync(file, `${SITE}/${basename(file)}`);
}
writeFileSync(`${SITE}/notices.txt`, collectNotices(Object.keys(metafile.inputs)));
console.log(`The site is in ${SITE}.`);
