import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { z } from "zod";
import { BenchError, messageOf } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { parseAs, parseJson, readText, Sha256 } from "../io/json.js";
import { withLock } from "../io/lock.js";
import { writeWhole } from "../io/output.js";
import { packageVersion } from "../io/package.js";
import { examFiles } from "./exam-layout.js";
import { Group } from "./manifest.js";

/** A statement about a result that a program can mark: `metric` compared with `value`. */
export const Prediction = z.object({
  statement: z.string(),
  probability: z.number().min(0).max(1),
  metric: z.string(),
  comparison: z.enum(["at_most", "at_least", "exactly"]),
  value: z.number(),
  /** The identity of the checker that it is about. Without one, it is about every checker that sits the exam. */
  checker: Sha256.optional(),
});
export type Prediction = z.infer<typeof Prediction>;

const LedgerEvent = z.discriminatedUnion("event", [
  z.object({ event: z.literal("sealed") }),
  /** A study's plan, which names this exam, was sealed. */
  z.object({ event: z.literal("planned"), plan: Sha256 }),
  /** `run` is a random id that ties the attempt to its result. `checker` is the checker's identity. */
  z.object({ event: z.literal("attempt"), run: z.string(), checker: Sha256, name: z.string() }),
  z.object({ event: z.literal("scored"), run: z.string(), status: z.string(), answers_sha256: Sha256 }),
  z.object({ event: z.literal("revealed") }),
  /** `group` is the case's true group, or null if the case has no one right answer and is dropped. */
  z.object({ event: z.literal("erratum"), case: z.string(), group: Group.nullable(), reason: z.string() }),
  z.object({ event: z.literal("prediction"), prediction: Prediction }),
]);
export type LedgerEvent = z.infer<typeof LedgerEvent>;

const Link = z.object({
  version: z.literal(1),
  previous: Sha256,
  time: z.string(),
  bench_version: z.string().optional(),
});

/** `previous` is the hash of the entry before it, or the seal. `hash` covers the rest of the entry's line. */
export type LedgerEntry = LedgerEvent & z.infer<typeof Link> & { hash: string };

const LINE = /^(\{.*),"hash":"([0-9a-f]{64})"\}$/s;

function parseLedger(text: string, seal: string, path: string): LedgerEntry[] {
  const entries: LedgerEntry[] = [];
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    if (line === "") continue;
    const place = `${path}:${index + 1}`;
    const [, opening, hash] = LINE.exec(line) ?? [];
    if (hash === undefined || sha256(`${opening}}`) !== hash) {
      throw new BenchError("broken_seal", "this ledger entry was changed", { place });
    }
    const entry = parseAs(z.intersection(Link, LedgerEvent), parseJson(line, place), place);
    if (entry.previous !== (entries.at(-1)?.hash ?? seal)) {
      const problem = entries.length > 0 ? "an entry before it was removed or moved" : "it does not start at this seal";
      throw new BenchError("broken_seal", `the ledger's chain breaks here: ${problem}`, { place });
    }
    entries.push({ ...entry, hash });
  }
  return entries;
}

async function ledgerText(path: string): Promise<string> {
  try {
    return existsSync(path) ? await readText(path) : "";
  } catch (cause) {
    throw new BenchError("broken_seal", `the ledger cannot be read (${messageOf(cause)})`, { cause });
  }
}

/** The exam's entries, oldest first, or none if it has no ledger. A broken chain is refused. */
export async function readLedger(exam: string, seal: string): Promise<LedgerEntry[]> {
  const path = examFiles(exam).ledger;
  return parseLedger(await ledgerText(path), seal, path);
}

/** Adds an entry, and returns the whole ledger with that entry last. */
export async function appendToLedger(
  exam: string,
  seal: string,
  event: LedgerEvent,
  now: () => Date = () => new Date(),
): Promise<LedgerEntry[]> {
  const { ledger: path, unsealed } = examFiles(exam);
  await mkdir(unsealed, { recursive: true });
  const append = async (): Promise<LedgerEntry[]> => {
    const text = await ledgerText(path);
    const entries = parseLedger(text, seal, path);
    const previous = entries.at(-1)?.hash ?? seal;
    const link = { version: 1 as const, previous, time: now().toISOString(), bench_version: packageVersion() };
    const body = { ...link, ...LedgerEvent.parse(event) };
    const entry = { ...body, hash: sha256(JSON.stringify(body)) };
    await writeWhole(path, `${text.trimEnd()}\n${JSON.stringify(entry)}\n`.trimStart(), { force: true });
    return [...entries, entry];
  };
  return withLock(`${path}.lock`, append, { waitMs: 30_000 });
}
