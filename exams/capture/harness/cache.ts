import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { CACHE, FIXTURES, type Ran } from "./sandbox.js";

const Turns = z.array(z.object({ command: z.string(), output: z.string(), exit_code: z.int() }));

const fixtures = readdirSync(FIXTURES, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));

/** Keeps a finished capture under the hash of its scripts, so that editing one scenario runs only that one again. */
export async function cached(scripts: unknown, capture: () => Promise<Ran[]>): Promise<Ran[]> {
  const file = join(
    CACHE,
    `${createHash("sha256")
      .update(JSON.stringify([scripts, fixtures]))
      .digest("hex")}.json`,
  );
  if (existsSync(file)) return Turns.parse(JSON.parse(readFileSync(file, "utf8")));
  const turns = await capture();
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(file, JSON.stringify(turns));
  return turns;
}
