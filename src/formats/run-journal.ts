import { appendFileSync, closeSync, existsSync, fsyncSync, openSync, readFileSync, truncateSync } from "node:fs";
import { z } from "zod";
import { BenchError, explain } from "../io/errors.js";
import { decodeText, parseJsonLines, readBytes, readJson } from "../io/json.js";
import { RUN_MARKER, runFiles } from "./result-layout.js";
import { RunHeader, StoredAnswer, type StoredRun } from "./run.js";

export const JournalEvent = z.discriminatedUnion("event", [
  z.object({ event: z.literal("ask"), id: z.string() }),
  StoredAnswer.extend({ event: z.literal("answer") }),
  z.object({ event: z.literal("outage"), id: z.string(), reason: z.string() }),
  /** The exam changed while it was being answered, so no answer here can be trusted. */
  z.object({ event: z.literal("void"), reason: z.string() }),
]);
export type JournalEvent = z.infer<typeof JournalEvent>;

const JournalLine = z.intersection(z.object({ version: z.literal(1) }), JournalEvent);

/** The journal without a last line that a kill tore. A line that lacks only its line feed is whole. */
function withoutTornLine(bytes: Buffer): Buffer {
  const end = bytes.lastIndexOf(0x0a) + 1;
  try {
    return JournalLine.safeParse(JSON.parse(bytes.toString("utf8", end))).success ? bytes : bytes.subarray(0, end);
  } catch {
    return bytes.subarray(0, end);
  }
}

/** Reads a run's folder. A run whose seal broke while it was under way is refused. */
export async function readRun(dir: string): Promise<StoredRun> {
  const files = runFiles(dir);
  if (!existsSync(files.header)) {
    const problem = existsSync(dir) ? `this is not a result: it holds no ${RUN_MARKER}` : "no such folder";
    throw new BenchError("input", problem, { place: dir, next: "Give the folder that `run --out` wrote." });
  }
  const header = await readJson(files.header, RunHeader);
  const text = decodeText(withoutTornLine(await readBytes(files.journal)), files.journal);
  const run: StoredRun = { header, answers: new Map(), repeatedAsks: 0 };
  const asked = new Set<string>();
  for (const { value, line } of parseJsonLines(text, JournalLine, files.journal)) {
    if (value.event === "void") {
      throw new BenchError("broken_seal", `the exam changed during this run (${value.reason})`, {
        place: `${files.journal}:${line}`,
        next: "Its answers cannot be scored. Restore the exam, and start a new attempt with `run --force`.",
      });
    }
    if (value.event === "ask" && asked.has(value.id)) run.repeatedAsks++;
    if (value.event === "ask") asked.add(value.id);
    if (value.event === "answer" && !run.answers.has(value.id)) run.answers.set(value.id, StoredAnswer.parse(value));
  }
  return run;
}

/** Appends to a run's journal. Each event has reached the operating system when `log` returns. */
export class Journal {
  private readonly path: string;
  private readonly file: number;
  private failure: unknown;

  constructor(dir: string) {
    this.path = runFiles(dir).journal;
    const whole = withoutTornLine(readFileSync(this.path));
    truncateSync(this.path, whole.length);
    this.file = openSync(this.path, "a");
    if (whole.length > 0 && whole.at(-1) !== 0x0a) appendFileSync(this.file, "\n");
  }

  log(event: JournalEvent): void {
    // A failed write may have torn its line, and only the last line may be torn.
    if (this.failure) throw this.failure;
    try {
      appendFileSync(this.file, `${JSON.stringify({ version: 1, ...event })}\n`);
    } catch (error) {
      this.failure = explain(error, this.path) ?? error;
      throw this.failure;
    }
  }

  close(): void {
    fsyncSync(this.file);
    closeSync(this.file);
  }
}
