import { mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import yargs from "yargs";
import { messageOf } from "../../src/io/errors.js";
import { measureAudit } from "./audit.js";
import { measureHook } from "./hook.js";
import { say } from "./measure.js";
import { measureOthers } from "./others.js";
import { measureCase, measureHelp } from "./overhead.js";
import { measureQueue } from "./queue.js";
import { measureReal } from "./real-shapes.js";
import { formatReport, hardware, type Section } from "./report.js";
import { measureServe } from "./serve.js";
import { measureShapes } from "./shapes.js";
import { measureSizes } from "./sizes.js";

const USUAL_PARTS = ["real", "sizes", "case", "help", "hook", "serve", "audit", "queue", "shapes"] as const;
/** `others` needs Inspect and promptfoo. */
const PART_NAMES = [...USUAL_PARTS, "others"] as const;

const args = yargs(process.argv.slice(2))
  .scriptName("npm run bench --")
  .options({
    parts: { array: true, choices: PART_NAMES, default: USUAL_PARTS, describe: "What to measure" },
    turns: { array: true, type: "number", default: [250_000, 2_500_000], describe: "The sizes of record" },
    corpus: { type: "string", describe: "Real transcripts, in claude-code/ and swebench-…/, for the part `real`" },
    "real-turns": { type: "number", default: 500_000, describe: "How many real turns to import as rows" },
    files: { type: "number", default: 10_000, describe: "How many tiny files to import" },
    dir: { type: "string", default: tmpdir(), describe: "Where to work: 4 GB are needed at the full size" },
  })
  .check(({ turns }) => turns.every((n) => Number.isInteger(n) && n >= 1000) || "--turns takes whole numbers from 1000")
  .version(false)
  .strict()
  .parseSync();

const PARTS: Record<(typeof PART_NAMES)[number], (folder: string) => Promise<Section>> = {
  sizes: (folder) => measureSizes(folder, args.turns),
  case: measureCase,
  help: measureHelp,
  hook: measureHook,
  serve: measureServe,
  audit: measureAudit,
  others: measureOthers,
  queue: measureQueue,
  shapes: measureShapes,
  real: (folder) => measureReal(folder, { corpus: args.corpus, turns: args.realTurns, files: args.files }),
};

/** A part that fails is reported as missed, and the others still run. */
function failed(name: string, error: unknown): Section {
  say(messageOf(error));
  process.exitCode = 1;
  return { findings: [{ measure: name, measured: "failed: see stderr", target: "runs to its end", met: false }] };
}

const folder = mkdtempSync(join(args.dir, "receipt-bench-benchmark-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
process.on("SIGINT", () => process.exit(130));

const opening = `${hardware()}. Load average at the start: ${loadavg()[0]?.toFixed(2)}.`;
const parts: Section[] = [];
for (const name of new Set(args.parts)) parts.push(await PARTS[name](folder).catch((error) => failed(name, error)));
console.log(formatReport(opening, parts));
