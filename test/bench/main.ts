import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import yargs from "yargs";
import { messageOf } from "../../src/io/errors.js";
import { measureHook } from "./hook.js";
import { say } from "./measure.js";
import { measureCase, measureHelp } from "./overhead.js";
import { measureQueue } from "./queue.js";
import { formatReport, hardware, type Part } from "./report.js";
import { measureShapes } from "./shapes.js";
import { measureSizes } from "./sizes.js";

const PART_NAMES = ["sizes", "case", "help", "hook", "queue", "shapes"] as const;

const args = yargs(process.argv.slice(2))
  .scriptName("npm run bench --")
  .options({
    parts: { array: true, choices: PART_NAMES, default: PART_NAMES, describe: "What to measure" },
    turns: { array: true, type: "number", default: [250_000, 2_500_000], describe: "The sizes of record" },
    dir: { type: "string", default: tmpdir(), describe: "Where to work: 4 GB are needed at the full size" },
  })
  .check(({ turns }) => turns.every((n) => Number.isInteger(n) && n >= 1000) || "--turns takes whole numbers from 1000")
  .version(false)
  .strict()
  .parseSync();

const PARTS: Record<(typeof PART_NAMES)[number], (folder: string) => Promise<Part>> = {
  sizes: (folder) => measureSizes(folder, args.turns),
  case: measureCase,
  help: measureHelp,
  hook: measureHook,
  queue: measureQueue,
  shapes: measureShapes,
};

/** A part that fails is reported as missed, and the others still run. */
function failed(name: string, error: unknown): Part {
  say(messageOf(error));
  process.exitCode = 1;
  return { findings: [{ measure: name, measured: "failed: see stderr", target: "runs to its end", met: false }] };
}

const folder = mkdtempSync(join(args.dir, "receipt-bench-benchmark-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
process.on("SIGINT", () => process.exit(130));

const opening = `${hardware()}. Load average at the start: ${loadavg()[0]?.toFixed(2)}.`;
const parts: Part[] = [];
for (const name of new Set(args.parts)) parts.push(await PARTS[name](folder).catch((error) => failed(name, error)));
console.log(formatReport(opening, parts));
