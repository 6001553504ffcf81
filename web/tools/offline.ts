// Writes the service worker, with a list of the site's files. Its bytes change whenever any of them does.
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";

const SCRIPT = "service-worker.js";

export async function bundleServiceWorker(): Promise<{ code: string; inputs: string[] }> {
  const { outputFiles, metafile } = await build({
    entryPoints: ["web/src/workers/service-worker.ts"],
    bundle: true,
    minify: true,
    target: "es2022",
    define: { "process.env.NODE_ENV": '"production"' },
    metafile: true,
    write: false,
  });
  return { code: outputFiles[0]?.text ?? "", inputs: Object.keys(metafile.inputs) };
}

/** Last of all, since it lists what is there. */
export function writeServiceWorker(site: string, code: string): void {
  const files = readdirSync(site, { recursive: true, encoding: "utf8" })
    .filter((url) => url !== SCRIPT && statSync(`${site}/${url}`).isFile())
    .sort()
    .map((url) => {
      const revision = createHash("sha256")
        .update(readFileSync(`${site}/${url}`))
        .digest("base64");
      // Some hosts rewrite HTML on its way out. Any other file that differs is of a half-finished upload.
      return { url, revision, integrity: url.endsWith(".html") ? undefined : `sha256-${revision}` };
    });
  writeFileSync(`${site}/${SCRIPT}`, `const SITE_FILES=${JSON.stringify(files)};\n${code}`);
}
