import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { messageOf, systemCode } from "../io/errors.js";
import { sha256OfStream } from "../io/hash.js";
import { oneLine } from "../io/text.js";
import type { StandardClaim } from "./document.js";
import { quoted } from "./rules.js";
import type { ClaimSeal } from "./seals.js";

const LINK = /^https?:\/\//i;

/** One entry of a claim's evidence as it stands now, against its seal. Links are never fetched. */
export type EvidenceItem = { entry: string } & (
  | { state: "link" | "missing" | "dropped" }
  | { state: "unreadable"; cause: string }
  | { state: "intact" | "changed" | "unsealed"; sha256: string }
);

async function hashFile(path: string): Promise<string> {
  const found = await stat(path);
  if (!found.isFile()) throw new Error("is not a file");
  if (found.size === 0) throw new Error("is empty");
  return sha256OfStream(createReadStream(path));
}

async function inspectEntry(entry: string, folder: string, sealed: string | undefined): Promise<EvidenceItem> {
  if (LINK.test(entry)) return { entry, state: "link" };
  try {
    const sha256 = await hashFile(resolve(folder, entry.replaceAll("\\", "/")));
    return { entry, state: sealed === undefined ? "unsealed" : sealed === sha256 ? "intact" : "changed", sha256 };
  } catch (error) {
    const code = systemCode(error);
    if (code === "ENOENT" || code === "ENOTDIR") return { entry, state: "missing" };
    return { entry, state: "unreadable", cause: code ? `cannot be read (${code})` : oneLine(messageOf(error)) };
  }
}

/** Paths are relative to the standard's `file`. A sealed file that has left the list is still accounted for. */
export async function inspectEvidence(file: string, claim: StandardClaim, seal?: ClaimSeal): Promise<EvidenceItem[]> {
  const sealed = new Map(seal?.files.map(({ path, sha256 }) => [path, sha256]));
  const listed = new Set(claim.evidence);
  const items: EvidenceItem[] = [];
  for (const entry of listed) items.push(await inspectEntry(entry, dirname(file), sealed.get(entry)));
  for (const entry of sealed.keys()) if (!listed.has(entry)) items.push({ entry, state: "dropped" });
  return items;
}

const GAPS = {
  missing: "is missing: there is no such file",
  changed: "has changed since it was sealed",
  unsealed: "is not sealed",
  dropped: "was sealed, and is no longer listed",
};

export function evidenceGaps(items: EvidenceItem[]): string[] {
  return items.flatMap((item) => {
    if (item.state === "intact" || item.state === "link") return [];
    return [`${quoted(item.entry)} ${item.state === "unreadable" ? item.cause : GAPS[item.state]}`];
  });
}

export function rewordingGaps(claim: StandardClaim, seal: ClaimSeal | undefined): string[] {
  const same = !seal || (seal.claim === claim.claim && seal.class_id === claim.class_id);
  return same ? [] : [`its evidence was sealed for ${quoted(seal.claim)} in class ${quoted(seal.class_id)}`];
}
