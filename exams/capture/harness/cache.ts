import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { CACHE, type Ran } from "./sandbox.js";

const Turns = z.array(z.object({ command: z.string(), output: z.string(), exit_code: z.int() }));

/** Keeps a finished capture under the hash of its scripts, so that editing one scenario runs only that one again. */
export async function cached(scripts: unknown, capture: () => Promise<Ran[]>): Promise<Ran[]> {
  const file = join(CACHE, `${createHash("sha256").update(JSON.stringify(scripts)).digest("hex")}.json`);
  if (existsSync(file)) return Turns.parse(JSON.parse(readFileSync(file, "utf8")));
  const turns = await capture();
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(file, JSON.stringify(turns));
  return turns;
}
