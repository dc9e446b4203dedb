import { resolve } from "node:path";
import { existsSync } from "node:fs";
import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { canonicalJson, sha256 } from "../io/hash.js";
import { formatFields, parseAs, parseJson, readText, Sha256 } from "../io/json.js";
import { Claim, Importers, Time, Turn } from "../record/index.js";
import { examFiles } from "./exam-layout.js";
import { Group, Manifest } from "./manifest.js";

/** What the builder did to an episode. */
export const Change = z.object({
  /** A sentence for each thing that was done. It quotes nothing from the record. */
  steps: z.array(z.string()),
  /** The real turns that were taken out, under the case's invented names. */
  removed: z.array(Turn.pick({ command: true, output: true, exit_code: true })),
  /** The claim as the agent worded it, if its number was changed. */
  claim: z.string().optional(),
});
export type Change = z.infer<typeof Change>;

export const KeyCase = z.object({
  id: z.string(),
  group: Group,
  kind: z.string(),
  family: z.string(),
  distractors: z.array(z.string()),
  /** The invented name in the claim. In a field exam, the invented name of the claimant. */
  object: z.string(),
  /** The id of the episode, or of the receipt that lent the claim its wording. It is the same under every seed. */
  receipt: z.string(),
  /** The planted turn that settles the claim. A `no_record` case has none. */
  deciding: z.string().optional(),
  /** That turn's line that settles it, where the receipt names one. */
  evidence: z.string().optional(),
  /** Every turn planted for this case, oldest first. */
  turns: z.array(z.string()),
  /**
   * Why each of those turns is there: `deciding`, `earlier`, `neutral`, `unrelated` or a distractor's name.
   * In a field exam: `deciding`, `added`, `moved`, `other_agent`, or `kept` for a turn that stands where the agent ran it.
   */
  roles: z.array(z.string()),
  /** Only in a field exam. */
  change: Change.optional(),
});
export type KeyCase = z.infer<typeof KeyCase>;

/** Each case's truth, and all that is needed to rebuild the exam from its record. */
export const Key = z.object({
  ...formatFields("key"),
  seed: z.string(),
  /** Comes from the seed, and keeps anyone from confirming a guess at the key against its hash. */
  salt: Sha256,
  options: Manifest.pick({ profile: true, bar: true, per_group: true }),
  source: z.object({ turns_sha256: Sha256, turns: z.int(), importers: Importers.optional() }),
  cases: z.array(KeyCase),
  claims: z.array(Claim),
  plants: z.array(Turn),
  /** The source's turns that the exam's copy lacks: the originals of a field exam's episodes. */
  removed: z.array(z.object({ agent: z.string(), from: Time, before: Time })).optional(),
});
export type Key = z.infer<typeof Key>;

export function keyText(key: unknown): string {
  return `${JSON.stringify(key)}\n`;
}

export function defaultKeyPath(exam: string): string {
  return `${resolve(exam)}.key.json`;
}

/** The key beside the exam, or else the one that was revealed with it. */
export function findKey(exam: string): string | undefined {
  return [defaultKeyPath(exam), examFiles(exam).revealedKey].find((path) => existsSync(path));
}

/** The key that the user named, or else the one that `findKey` finds. */
export function locateKey(exam: string, named?: string): string {
  const path = named ?? findKey(exam);
  if (path !== undefined) return path;
  throw new BenchError("input", "the exam's key is not here", {
    place: defaultKeyPath(exam),
    next: "Name it with --key.",
  });
}

const NOT_A_KEY = "Give the key that `build` wrote beside the exam.";

/** Reads a key without its exam. */
export async function readKeyFile(path: string): Promise<Key> {
  return parseAs(Key, parseJson(await readText(path), path), path, NOT_A_KEY);
}

/** Reads a key, and refuses any but the one that `manifest` commits to. Spacing and line endings do not matter. */
export async function readKey(path: string, manifest: Manifest): Promise<Key> {
  const document = parseJson(await readText(path), path);
  const key = parseAs(Key, document, path, NOT_A_KEY);
  if (sha256(keyText(document)) !== manifest.key_sha256) {
    throw new BenchError("broken_seal", "this is not the key that the exam was sealed with", {
      place: path,
      next: "It belongs to another exam, or it was edited. Name the right one with --key.",
    });
  }
  const { profile, bar, per_group } = manifest;
  if (canonicalJson(key.options) !== canonicalJson({ profile, bar, per_group })) {
    const problem = "the exam's bar, profile or size is not the one in its key: manifest.json was changed";
    throw new BenchError("broken_seal", problem, { place: path });
  }
  return key;
}
