import { existsSync } from "node:fs";
import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { JournalWriter, readJournal } from "../io/journal.js";
import { readJson } from "../io/json.js";
import { RUN_MARKER, runFiles } from "./result-layout.js";
import { PrintedAnswer, RunHeader, StoredAnswer, type StoredRun } from "./run.js";

const JournalEvent = z.discriminatedUnion("event", [
  z.object({ event: z.literal("ask"), id: z.string() }),
  PrintedAnswer.extend({ event: z.literal("answer") }),
  z.object({ event: z.literal("outage"), id: z.string(), reason: z.string() }),
  /** The exam changed while it was being answered, so no answer here can be trusted. */
  z.object({ event: z.literal("void"), reason: z.string() }),
]);
export type JournalEvent = z.infer<typeof JournalEvent>;

const JournalLine = z.intersection(z.object({ version: z.literal(1) }), JournalEvent);

/** Reads a run's folder. A run whose seal broke while it was under way is refused. */
export async function readRun(dir: string): Promise<StoredRun> {
  const files = runFiles(dir);
  if (!existsSync(files.header)) {
    const problem = existsSync(dir) ? `this is not a result: it holds no ${RUN_MARKER}` : "no such folder";
    throw new BenchError("input", problem, { place: dir, next: "Give the folder that `run --out` wrote." });
  }
  const header = await readJson(files.header, RunHeader);
  const run: StoredRun = { header, answers: new Map(), repeatedAsks: 0 };
  const asked = new Set<string>();
  for await (const { value, line } of readJournal(files.journal, JournalLine)) {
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

/** What the checker printed during a case, if the run kept that. */
export async function readPrinted(dir: string, id: string): Promise<string> {
  const { journal } = runFiles(dir);
  if (!existsSync(journal)) return "";
  for await (const { value } of readJournal(journal, JournalLine)) {
    if (value.event === "answer" && value.id === id) return value.printed ?? "";
  }
  return "";
}

/** Appends to a run's journal. Each event has reached the operating system when `log` returns. */
export class Journal {
  private readonly writer: JournalWriter<z.infer<typeof JournalLine>>;

  constructor(dir: string) {
    this.writer = new JournalWriter(runFiles(dir).journal);
  }

  log(event: JournalEvent): void {
    this.writer.append({ version: 1, ...event });
  }

  close(): void {
    this.writer.close();
  }
}
