import { canonicalJson, sha256 } from "../io/hash.js";
import type { Identity } from "./run.js";

/** The hash that an identity's other fields must have. In version 2, `code` stands for the compiled files. */
export function identityHash({ version, kind, entry, options, model, code, files }: Omit<Identity, "sha256">): string {
  if (version === 1) return sha256(canonicalJson({ version, kind, entry, options, model, files }));
  const named = model && { name: model.name, digest: model.digest };
  const plain = files.filter(({ compiled }) => !compiled);
  return sha256(canonicalJson({ version, kind, entry, options, model: named, code, files: plain }));
}

/** What differs between two identities, in words, such as "rules.ts changed". */
export function identityChanges(before: Identity, after: Identity): string[] {
  if (before.sha256 === after.sha256) return [];
  const [was, is] = [before, after].map(({ entry }) => `"${entry.join(" ")}"`);
  if (was !== is) return [`it was ${was}, and this is ${is}`];
  const hashes = ({ files }: Identity): Map<string, string> => new Map(files.map((file) => [file.path, file.sha256]));
  const [old, now] = [hashes(before), hashes(after)];
  const files = [...new Set([...old.keys(), ...now.keys()])]
    .filter((path) => old.get(path) !== now.get(path))
    .map((path) => `${path} ${!old.has(path) ? "is new" : now.has(path) ? "changed" : "is gone"}`);
  const fields = (["kind", "entry", "options", "model"] as const)
    .filter((field) => canonicalJson(before[field] ?? null) !== canonicalJson(after[field] ?? null))
    .map((field) => `its ${field} changed`);
  if (fields.length + files.length > 0) return [...fields, ...files];
  return ["another release of receipt-bench built it"];
}
