import { createHash } from "node:crypto";
import canonicalize from "canonicalize";
import { required } from "./errors.js";

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/** RFC 8785 JSON: one spelling for each value. It refuses lone surrogates, so it is not for record text. */
export function canonicalJson(value: unknown): string {
  return required(canonicalize(value), "JSON value");
}
