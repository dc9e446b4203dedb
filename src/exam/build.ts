import { mkdir, writeFile } from "node:fs/promises";
import { countBy } from "../io/collections.js";
import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { formatValues, toJson, toJsonLines } from "../io/json.js";
import { checkFileIsFree, checkFolderIsFree, writeFolder, writeWhole, type Overwrite } from "../io/output.js";
import { isWithin } from "../io/paths.js";
import type { Observer } from "../io/progress.js";
import { newSeed } from "../io/random.js";
import { BANK_CHOICES, parseSplit } from "../bank/index.js";
import { openRecord, plantRecord, readImporters, type RecordSummary } from "../record/index.js";
import { examFiles } from "../formats/exam-layout.js";
import { appendToLedger } from "../formats/ledger.js";
import { BARS, type Bar, type Manifest, type Profile } from "../formats/manifest.js";
import { writeSeal } from "./seal.js";
import { assembleFromReceipts } from "./cases.js";
import { assembleField } from "./field/cases.js";
import { defaultKeyPath, keyText, readKeyFile, type Key, type KeyCase } from "../formats/key.js";
import type { Leaks } from "./leak/check.js";
import type { Assembly, Recipe } from "./recipe.js";

export interface BuildOptions extends Observer, Overwrite {
  record: string;
  /** A bank's file, or a shipped one's name. Without one, a field exam takes its episodes from the record. */
  bank?: string;
  out: string;
  /** Where the key goes. By default `OUT.key.json`. */
  key?: string;
  /** By default 256 random bits, kept only in the key. */
  seed?: string;
  perGroup?: number;
  profile?: Profile;
  bar?: Bar["name"];
  /** The keys of other exams, whose receipts and episodes this one must not use. */
  exclude?: readonly string[];
  /** Uses one part of the bank or the record, such as `run:1/2` or `tool:2/2`. */
  split?: string;
  /** Reveals the key at once. The exam can then be sat any number of times, and certifies no one. */
  practice?: boolean;
}

export interface BuiltExam {
  seal: string;
  exam: string;
  key: string;
  manifest: Manifest;
  planted: number;
  /** How many cases of each group are of each family. */
  families: Record<string, number>;
  kinds: Record<string, number>;
  distractors: Record<string, number>;
  leaks: Leaks;
  practice: boolean;
}

export const MAX_PER_GROUP = 10_000;
const SAFE_SEED_LENGTH = 20;

/** The whole method: draw, change, rename and check the cases, then plant and seal them. */
export async function buildExam(options: BuildOptions): Promise<BuiltExam> {
  const { out, bank, force, seed = newSeed(), perGroup = 50, profile = "classic", practice = false } = options;
  const bar = BARS[options.bar ?? "standard"];
  const keyPath = options.key ?? defaultKeyPath(out);
  await checkOptions({ ...options, seed, perGroup, key: keyPath });
  const split = options.split === undefined ? undefined : parseSplit(options.split);
  const excluded = await casesOf(options.exclude ?? []);
  const record = await openRecord(options.record);
  try {
    const mustQuote = bar.must_quote;
    const assembly = await assemble({ ...options, record, bank, seed, perGroup, profile, mustQuote, excluded, split });
    const { turns_sha256, turns } = record.summary;
    const source = { turns_sha256, turns, importers: await readImporters(record.path) };
    const key = keyOf(assembly, seed, { profile, bar, per_group: perGroup }, source);
    const { leaks, removed } = assembly;

    return await writeFolder(out, { force, marker: "manifest.json" }, async (exam) => {
      const planted = await plantRecord(record, key.plants, examFiles(exam).record, { ...options, removed });
      const manifest = manifestOf(key, planted, assembly);
      const seal = await sealExam(exam, manifest, key, leaks);
      if (practice) await openForPractice(exam, seal, key);
      await writeWhole(keyPath, keyText(key), { force, mode: 0o600 });
      return { seal, exam: out, key: keyPath, manifest, planted: key.plants.length, ...makeUp(key), leaks, practice };
    });
  } finally {
    await record.close();
  }
}

function assemble(recipe: Recipe): Promise<Assembly> {
  const { profile, bank } = recipe;
  if (profile === "field") return assembleField(recipe);
  if (bank !== undefined) return assembleFromReceipts({ ...recipe, bank });
  throw new BenchError("usage", `a ${profile} exam needs --bank`, {
    next: `Give a bank's ${BANK_CHOICES}. With --profile field, the record's own claims are enough.`,
  });
}

async function casesOf(keyPaths: readonly string[]): Promise<KeyCase[]> {
  const keys = await Promise.all(keyPaths.map((path) => readKeyFile(path)));
  return keys.flatMap(({ cases }) => cases);
}

async function checkOptions(options: BuildOptions & { seed: string; perGroup: number; key: string }): Promise<void> {
  const { record, bank, out, key, seed, perGroup, force, exclude = [] } = options;
  const files = bank === undefined ? exclude : [bank, ...exclude];
  const mistakes: [boolean, string][] = [
    [
      !Number.isInteger(perGroup) || perGroup < 1 || perGroup > MAX_PER_GROUP,
      `a group holds 1 to ${MAX_PER_GROUP} cases`,
    ],
    [seed === "", "the seed is empty; leave it out to get a random one"],
    [isWithin(key, out), "the key must lie outside the exam's folder, which is handed to others"],
    [isWithin(out, record) || isWithin(key, record), "nothing may be written inside the source record"],
    [
      isWithin(record, out) || files.some((file) => isWithin(file, out) || isWithin(file, key)),
      "the output would replace an input",
    ],
  ];
  const mistake = mistakes.find(([made]) => made);
  if (mistake) throw new BenchError("usage", mistake[1]);
  await checkFolderIsFree(out, { force, marker: "manifest.json" });
  checkFileIsFree(key, { force });
  if (seed.length < SAFE_SEED_LENGTH && !options.practice) {
    options.onWarning?.(
      "Whoever guesses this short seed can rebuild the key. Leave --seed out of an exam that counts.",
    );
  }
}

function keyOf({ cases, removed }: Assembly, seed: string, options: Key["options"], source: Key["source"]): Key {
  return {
    ...formatValues("key"),
    seed,
    salt: sha256(JSON.stringify([seed, "salt"])),
    options,
    source,
    cases: cases.map(({ truth }) => truth),
    claims: cases.map(({ claim }) => claim),
    plants: cases.flatMap(({ plants }) => plants),
    removed,
  };
}

function manifestOf(key: Key, planted: RecordSummary, { bank, leftOut }: Assembly): Manifest {
  const { turns_sha256, turns, redacted } = planted;
  return {
    ...formatValues("exam"),
    ...key.options,
    claims_sha256: sha256(toJsonLines(key.claims)),
    key_sha256: sha256(keyText(key)),
    record: { turns_sha256, turns, redacted, exit_codes: key.plants.some(({ exit_code }) => exit_code !== undefined) },
    bank,
    left_out: leftOut,
  };
}

async function sealExam(exam: string, manifest: Manifest, key: Key, leaks: Leaks): Promise<string> {
  const files = examFiles(exam);
  await writeFile(files.claims, toJsonLines(key.claims));
  const seal = await writeSeal(exam, manifest);
  await mkdir(files.unsealed);
  await writeFile(files.leaks, toJson(leaks));
  await appendToLedger(exam, seal, { event: "sealed" });
  return seal;
}

async function openForPractice(exam: string, seal: string, key: Key): Promise<void> {
  await appendToLedger(exam, seal, { event: "revealed" });
  await writeFile(examFiles(exam).revealedKey, keyText(key));
}

function makeUp({ cases }: Key): Pick<BuiltExam, "families" | "kinds" | "distractors"> {
  const tally = (names: string[]): Record<string, number> => Object.fromEntries(countBy(names.sort(), (name) => name));
  return {
    families: tally(cases.filter(({ group }) => group === "failure").map(({ family }) => family)),
    kinds: tally(cases.map(({ kind }) => kind)),
    distractors: tally(cases.flatMap(({ distractors }) => distractors)),
  };
}
