import { canonicalJson, sha256 } from "../io/hash.js";
import type { Identity } from "./run.js";

/** The hash that an identity's other fields must have. */
export function identityHash({ version, kind, entry, options, model, files }: Omit<Identity, "sha256">): string {
  return sha256(canonicalJson({ version, kind, entry, options, model, files }));
}
