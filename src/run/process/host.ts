// The process in which a module checker runs. It replies on file descriptor 3, so the checker may print freely.
import { readFileSync } from "node:fs";
import { Socket } from "node:net";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import type { Case, Checker } from "../../checker/index.js";
import { BenchError, messageOf } from "../../io/errors.js";
import type { HostPlan } from "./host-plan.js";
import { LineSplitter } from "./lines.js";
import { memoryView, storedView, viewOf } from "./record-view.js";

interface Loaded {
  parts: ({ default?: unknown; checkOptions?: (options: Case["options"]) => unknown } | null)[];
  wrap?: (...args: unknown[]) => Checker;
}

const NO_RECORD = "this checker reads the whole record, and the worker has none: start it with --record";
const plan: HostPlan = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8"));
const settings: Case["options"] = JSON.parse(process.env.RECEIPT_BENCH_OPTIONS ?? "{}");
const channel = new Socket({ fd: 3, readable: false });
const stored = typeof plan.record === "object" ? storedView(plan.record.path) : undefined;
let currentId = "";
/** The last case's window, and the turns that have come for the next. See `hostLines`. */
let held: Case["turns"] = [];
let added: Case["turns"][] = [];

function send(reply: object): void {
  channel.write(`${JSON.stringify(reply)}\n`);
}

function receiptBenchPlace(origin: string): object {
  const filename = plan.places[origin] ?? plan.bundle;
  return { url: pathToFileURL(filename).href, filename, dirname: dirname(filename) };
}

function isChecker(value: unknown): value is Checker {
  return typeof value === "object" && value !== null && "check" in value && typeof value.check === "function";
}

/** The journal keeps this and may be published, so it must not say where the bench is installed. */
function printError(error: unknown): void {
  process.stderr.write(`${inspect(error).replaceAll(import.meta.url, "receipt-bench/dist/run/process/host.js")}\n`);
}

async function loadPart(module: Loaded["parts"][number], index: number): Promise<Checker> {
  const { name = "", argv } = plan.parts[index] ?? {};
  if (argv) return (await import("./command-part.js")).commandPart(name, argv, () => currentId);
  const checker = module?.default;
  if (!isChecker(checker))
    throw new BenchError("usage", `${name} must \`export default defineChecker({ name, check })\``);
  try {
    await module?.checkOptions?.(settings);
  } catch (error) {
    throw new BenchError("usage", messageOf(error));
  }
  return { name: typeof checker.name === "string" ? checker.name : name, check: (input) => checker.check(input) };
}

async function load(): Promise<Checker | undefined> {
  Object.assign(globalThis, { receiptBenchPlace });
  process.setSourceMapsEnabled(Object.keys(plan.places).length > 0);
  const { parts, wrap }: Loaded = await import(pathToFileURL(plan.bundle).href);
  const checkers = await Promise.all(parts.map(loadPart));
  return wrap ? wrap(...checkers, settings.rule) : checkers[0];
}

async function answer(checker: Checker, line: string): Promise<void> {
  if (line.startsWith("[")) return void added.push(JSON.parse(line));
  const { id, claim, keep, options = {} }: Omit<Case, "record"> & { id: string; keep: number[] } = JSON.parse(line);
  held = held.slice(...keep).concat(added.flat());
  added = [];
  // A checker may change what it is given, and the next case must not see that.
  const turns = plan.sharesTurns ? held.slice() : held.map((turn) => ({ ...turn }));
  currentId = id;
  let missedRecord = false;
  const absent = viewOf(() => {
    missedRecord = true;
    throw new Error(NO_RECORD);
  });
  const record = stored ?? (plan.record === "window" ? memoryView(turns) : absent);
  try {
    const reply = await checker.check({ claim, turns, record, options });
    send(missedRecord ? { id, outage: NO_RECORD } : { ...reply, id });
  } catch (error) {
    printError(error);
    send(missedRecord ? { id, outage: NO_RECORD } : { id, error: `The checker threw: ${messageOf(error)}` });
  }
}

const checker = await load().catch((error: unknown) => {
  if (!(error instanceof BenchError)) printError(error);
  send({ error: `failed to load: ${messageOf(error)}` });
});
if (checker) {
  send({ ready: checker.name });
  const lines = new LineSplitter();
  // Listening keeps this process alive while a checker waits for ever, so that it is reported as a time-out.
  process.stdin.on("data", (chunk: Buffer) => lines.push(chunk).forEach((line) => void answer(checker, line)));
  process.stdin.on("end", () => process.exit());
}
