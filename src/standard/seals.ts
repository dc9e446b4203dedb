import { existsSync } from "node:fs";
import { z } from "zod";
import { sha256 } from "../io/hash.js";
import { formatFields, readJson, Sha256, toJson } from "../io/json.js";
import { withLock } from "../io/lock.js";
import { writeWhole } from "../io/output.js";
import type { EvidenceStandard, StandardClaim } from "./document.js";

const ClaimSeal = z.object({
  claim_id: z.string(),
  /** What the evidence was sealed for, so that it cannot be lent to a larger claim or a laxer class. */
  class_id: z.string(),
  claim: z.string(),
  time: z.string(),
  files: z.array(z.object({ path: z.string(), sha256: Sha256 })),
});
export type ClaimSeal = z.infer<typeof ClaimSeal>;

/** `claim_id` is null for an approval of the standard itself. */
const StandardApproval = z.object({
  claim_id: z.string().nullable(),
  sha256: Sha256,
  by: z.string(),
  time: z.string(),
});
export type StandardApproval = z.infer<typeof StandardApproval>;

/** Kept beside the user's file, which is never rewritten. */
const Seals = z.object({
  ...formatFields("standard-seals"),
  seals: z.array(ClaimSeal),
  approvals: z.array(StandardApproval),
});
export type Seals = z.infer<typeof Seals>;

/** A companion of `evidence.json`, such as `evidence.seals.json`. */
export function companionFile(file: string, suffix: "seals.json" | "agents.md"): string {
  return `${file.replace(/\.json$/, "")}.${suffix}`;
}

export async function readSeals(file: string): Promise<Seals> {
  const path = companionFile(file, "seals.json");
  if (existsSync(path)) return readJson(path, Seals);
  return { format: "receipt-bench/standard-seals", version: 1, seals: [], approvals: [] };
}

/** Lets `change` edit the seals under a lock, since several agents may seal at once. */
export async function updateSeals<T>(file: string, change: (seals: Seals) => Promise<T>): Promise<T> {
  const path = companionFile(file, "seals.json");
  const update = async (): Promise<T> => {
    const seals = await readSeals(file);
    const before = toJson(seals);
    const value = await change(seals);
    if (toJson(seals) !== before) await writeWhole(path, toJson(seals), { force: true });
    return value;
  };
  return withLock(`${path}.lock`, update, { waitMs: 30_000 });
}

/** Covers the owner and the classes. New claims and a new layout of the file leave it alone. */
export function standardSha256({ owner, classes }: EvidenceStandard): string {
  const terms = classes.map((it) => [it.class_id, it.examples, it.proof, it.checker, it.checker_is_person]);
  return sha256(JSON.stringify(["standard", 1, owner, terms]));
}

/** Covers the claim, its sealed files and the standard. It leaves out `said`, which the approval is meant to change. */
export function claimSha256(standardHash: string, claim: StandardClaim, seal: ClaimSeal | undefined): string {
  const { claim_id, class_id, produced_by, checked_by, evidence } = claim;
  const files = (seal?.files ?? []).map((file) => [file.path, file.sha256]);
  return sha256(
    JSON.stringify([
      "claim",
      1,
      standardHash,
      claim_id,
      class_id,
      claim.claim,
      produced_by,
      checked_by,
      evidence,
      files,
    ]),
  );
}
