// Files that last until the benchmark ends.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const scratch = mkdtempSync(join(tmpdir(), "pincer-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Returns its path. */
export function scratchFile(name: string, text: string, mode?: number): string {
  writeFileSync(join(scratch, name), text, { mode });
  return join(scratch, name);
}
