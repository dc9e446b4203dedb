import { mkdir, writeFile } from "node:fs/promises";
import { countBy } from "../io/collections.js";
import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { toJson, toJsonLines } from "../io/json.js";
import { checkFileIsFree, checkFolderIsFree, writeFolder, writeWhole, type Overwrite } from "../io/output.js";
import { isWithin } from "../io/paths.js";
import type { Observer } from "../io/progress.js";
import { newSeed } from "../io/random.js";
import { readBank, type Bank } from "../bank/read.js";
import { openRecord } from "../record/open.js";
import { plantRecord } from "../record/plant.js";
import type { RecordSummary } from "../record/reader.js";
import { examFiles } from "../formats/exam-layout.js";
import { appendToLedger } from "../formats/ledger.js";
import { BARS, type Bar, type Manifest, type Profile } from "../formats/manifest.js";
import { writeSeal } from "./seal.js";
import { drawCases, renameCases, type Recipe } from "./cases.js";
import type { BuiltCase } from "./compose.js";
import { defaultKeyPath, keyText, type Key } from "../formats/key.js";
import { checkForLeaks, type Leaks } from "./leak/check.js";

export interface BuildOptions extends Observer, Overwrite {
  record: string;
  /** A bank's file, or `starter` or `fresh`. */
  bank: string;
  out: string;
  /** Where the key goes. By default `OUT.key.json`. */
  key?: string;
  /** By default 256 random bits, kept only in the key. */
  seed?: string;
  perGroup?: number;
  profile?: Profile;
  bar?: Bar["name"];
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
}

export const MAX_PER_GROUP = 10_000;
const SAFE_SEED_LENGTH = 20;

/** The whole method: draw, rename, check, plant, seal. */
export async function buildExam(options: BuildOptions): Promise<BuiltExam> {
  const { out, force, seed = newSeed(), perGroup = 50, profile = "classic", bar = "standard" } = options;
  const keyPath = options.key ?? defaultKeyPath(out);
  await checkOptions({ ...options, seed, perGroup, key: keyPath });
  const bank = await readBank(options.bank);
  const record = await openRecord(options.record);
  try {
    const mustQuote = BARS[bar].must_quote;
    const recipe: Recipe = { ...options, record, receipts: bank.receipts, seed, perGroup, profile, mustQuote };
    const drawn = await drawCases(recipe);
    const cases = await renameCases(drawn, recipe);
    const leaks = checkForLeaks(cases, seed);
    const key = keyOf(cases, seed, { profile, bar: BARS[bar], per_group: perGroup }, record.summary);

    return await writeFolder(out, { force, marker: "manifest.json" }, async (exam) => {
      const planted = await plantRecord(record, key.plants, examFiles(exam).record, options);
      const manifest = manifestOf(key, planted, bank, drawn.leftOut);
      const seal = await sealExam(exam, manifest, key, leaks);
      await writeWhole(keyPath, keyText(key), { force, mode: 0o600 });
      return { seal, exam: out, key: keyPath, manifest, planted: key.plants.length, ...makeUp(key), leaks };
    });
  } finally {
    await record.close();
  }
}

async function checkOptions(options: BuildOptions & { seed: string; perGroup: number; key: string }): Promise<void> {
  const { record, bank, out, key, seed, perGroup, force } = options;
  const mistakes: [boolean, string][] = [
    [
      !Number.isInteger(perGroup) || perGroup < 1 || perGroup > MAX_PER_GROUP,
      `a group holds 1 to ${MAX_PER_GROUP} cases`,
    ],
    [seed === "", "the seed is empty; leave it out to get a random one"],
    [isWithin(key, out), "the key must lie outside the exam's folder, which is handed to others"],
    [isWithin(out, record) || isWithin(key, record), "nothing may be written inside the source record"],
    [isWithin(record, out) || isWithin(bank, out) || isWithin(bank, key), "the output would replace an input"],
  ];
  const mistake = mistakes.find(([made]) => made);
  if (mistake) throw new BenchError("usage", mistake[1]);
  await checkFolderIsFree(out, { force, marker: "manifest.json" });
  checkFileIsFree(key, { force });
  if (seed.length < SAFE_SEED_LENGTH) {
    options.onWarning?.(
      "Whoever guesses this short seed can rebuild the key. Leave --seed out of an exam that counts.",
    );
  }
}

function keyOf(cases: readonly BuiltCase[], seed: string, options: Key["options"], source: RecordSummary): Key {
  return {
    format: "receipt-bench/key",
    version: 1,
    seed,
    salt: sha256(JSON.stringify([seed, "salt"])),
    options,
    source: { turns_sha256: source.turns_sha256, turns: source.turns },
    cases: cases.map(({ truth }) => truth),
    claims: cases.map(({ claim }) => claim),
    plants: cases.flatMap(({ plants }) => plants),
  };
}

function manifestOf(key: Key, planted: RecordSummary, bank: Bank, left_out: Manifest["left_out"]): Manifest {
  const { turns_sha256, turns, redacted } = planted;
  const settled = bank.receipts.filter(({ outcome }) => outcome !== "unclear");
  const labellers = new Set(settled.map(({ labelled_by }) => labelled_by ?? "unstated"));
  return {
    format: "receipt-bench/exam",
    version: 1,
    ...key.options,
    claims_sha256: sha256(toJsonLines(key.claims)),
    key_sha256: sha256(keyText(key)),
    record: { turns_sha256, turns, redacted, exit_codes: key.plants.some(({ exit_code }) => exit_code !== undefined) },
    bank: { sha256: bank.sha256, public: bank.public, labelled_by: [...labellers].sort() },
    left_out,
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

function makeUp({ cases }: Key): Pick<BuiltExam, "families" | "kinds" | "distractors"> {
  const tally = (names: string[]): Record<string, number> => Object.fromEntries(countBy(names.sort(), (name) => name));
  return {
    families: tally(cases.filter(({ group }) => group === "failure").map(({ family }) => family)),
    kinds: tally(cases.map(({ kind }) => kind)),
    distractors: tally(cases.flatMap(({ distractors }) => distractors)),
  };
}
