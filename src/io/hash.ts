import { createHash } from "node:crypto";
import canonicalize from "canonicalize";
import { required } from "./errors.js";

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

export async function sha256OfStream(blocks: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash("sha256");
  for await (const block of blocks) hash.update(block);
  return hash.digest("hex");
}

/** RFC 8785 JSON: one spelling for each value. It refuses lone surrogates, so it is not for record text. */
export function canonicalJson(value: unknown): string {
  return required(canonicalize(value), "JSON value");
}
