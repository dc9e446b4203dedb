import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { promptPath } from "../../checker/index.js";
import { examFiles } from "../../formats/exam-layout.js";
import { runFiles } from "../../formats/result-layout.js";
import { readPrinted, readRun } from "../../formats/run-journal.js";
import type { Identity } from "../../formats/run.js";
import { BenchError } from "../../io/errors.js";
import { readText } from "../../io/json.js";
import { openRecord, type Claim, type Turn } from "../../record/index.js";
import { openExam } from "../../verify/index.js";
import { findCase } from "./practice.js";

export interface Exchange {
  /** The case, as a command reads it from stdin. */
  given: { id: string; claim: Omit<Claim, "id">; options?: Record<string, string>; turns: Turn[] };
  /** What the checker printed during it, besides a valid reply. */
  printed: string;
}

/** With each prompt's text, from the result's copy. A path, an endpoint or a secret stays a mark. */
async function optionsOf({ options, model }: Identity, dir: string): Promise<Record<string, string>> {
  const told: Record<string, string> = { ...options, ...(model && { model: model.name }) };
  for (const [name, value] of Object.entries(options)) {
    const copy = join(runFiles(dir).checker, value);
    if (value === promptPath(name) && /^[\w.-]+$/.test(name) && existsSync(copy)) told[name] = await readText(copy);
  }
  return told;
}

/** What a run's checker was given for one case, and what it printed. It opens no key, so any run will do. */
export async function readExchange(dir: string, wanted: string): Promise<Exchange> {
  const { checker, seal, exam: recorded } = (await readRun(dir)).header;
  if (checker.kind === "batch" || checker.kind === "answers") {
    const next = `\`receipt-bench export${checker.kind === "batch" ? " --layout village" : ""}\` writes what it was given.`;
    throw new BenchError("usage", "this checker was given the whole exam at once", { place: dir, next });
  }
  const exam = resolve(dir, recorded ?? ".");
  if (!existsSync(examFiles(exam).manifest)) {
    throw new BenchError("input", "its exam is not where the run left it", { place: dir, next: "Put the exam back." });
  }
  const { claims } = await openExam(exam, { seal });
  const { id, ...claim } = findCase(claims, wanted, dir, "The exam's claims.jsonl lists every id.");
  const options = await optionsOf(checker, dir);
  const record = await openRecord(examFiles(exam).record);
  const turns = await record.window(claim).finally(() => record.close());
  const given = { id, claim, ...(Object.keys(options).length > 0 && { options }), turns };
  return { given, printed: await readPrinted(dir, id) };
}
