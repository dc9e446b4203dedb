import { countBy } from "../io/collections.js";
import type { Overwrite } from "../io/output.js";
import { claimsWithId, readStandard, type StandardClaim } from "./document.js";
import { evidenceGaps, inspectEvidence, rewordingGaps } from "./evidence.js";
import { companionFile, updateSeals, type ClaimSeal } from "./seals.js";

export interface SealEvidenceOptions extends Overwrite {
  /** Seal only the claim with this id. */
  claim?: string;
  now?: () => Date;
}

export interface SealedEvidence {
  claim_id: string;
  /** `kept` means that its seal no longer holds, and only `force` replaces it. */
  outcome: "sealed" | "unchanged" | "kept" | "nothing";
  files: ClaimSeal["files"];
  problems: string[];
}

async function sealClaim(
  file: string,
  claim: StandardClaim,
  old: ClaimSeal | undefined,
  force = false,
): Promise<SealedEvidence> {
  const { claim_id } = claim;
  const items = await inspectEvidence(file, claim, old);
  const wasSealed = new Set(old?.files.map(({ path }) => path));
  const breaks = [...rewordingGaps(claim, old), ...evidenceGaps(items.filter(({ entry }) => wasSealed.has(entry)))];
  if (old && breaks.length > 0 && !force) return { claim_id, outcome: "kept", files: old.files, problems: breaks };

  const files = items.flatMap((item) => ("sha256" in item ? [{ path: item.entry, sha256: item.sha256 }] : []));
  const problems = evidenceGaps(items.filter(({ state }) => state === "missing" || state === "unreadable"));
  const changed = breaks.length > 0 || items.some(({ state }) => state === "unsealed");
  return { claim_id, outcome: files.length === 0 ? "nothing" : changed ? "sealed" : "unchanged", files, problems };
}

/** Records the sha256 of each claim's evidence files. New files join a seal; nothing in it changes without `force`. */
export async function sealEvidence(
  file: string,
  { claim: id, force, now = () => new Date() }: SealEvidenceOptions = {},
): Promise<{ file: string; claims: SealedEvidence[] }> {
  const standard = await readStandard(file);
  const chosen = id === undefined ? standard.claims : claimsWithId(standard, id, file);
  const uses = countBy(chosen, ({ claim_id }) => claim_id);
  return updateSeals(file, async (stored) => {
    const seals = new Map(stored.seals.map((seal) => [seal.claim_id, seal]));
    const claims: SealedEvidence[] = [];
    for (const claim of chosen) {
      const { claim_id, class_id } = claim;
      if (uses.get(claim_id) !== 1) {
        claims.push({ claim_id, outcome: "nothing", files: [], problems: ["another claim has the same id"] });
        continue;
      }
      const sealed = await sealClaim(file, claim, seals.get(claim_id), force);
      if (sealed.outcome === "nothing") seals.delete(claim_id);
      if (sealed.outcome === "sealed") {
        seals.set(claim_id, { claim_id, class_id, claim: claim.claim, time: now().toISOString(), files: sealed.files });
      }
      claims.push(sealed);
    }
    stored.seals = [...seals.values()];
    return { file: companionFile(file, "seals.json"), claims };
  });
}
