import { decodeText } from "../io/decode.js";
import { sha256 } from "../io/hash.js";
import { parseAs, parseJson, readBytes } from "../io/json.js";
import { withoutAddedReturns } from "../io/line-ends.js";
import { examFiles } from "./exam-layout.js";
import { Manifest } from "./manifest.js";

export interface StoredManifest {
  /** The hash of the file. */
  seal: string;
  manifest: Manifest;
  /** The document before any schema touched it. Only a copy of this gives the seal again. */
  stored: unknown;
}

/** A manifest and its hash, with nothing verified. */
export async function readManifestFile(path: string): Promise<StoredManifest> {
  const bytes = withoutAddedReturns(await readBytes(path));
  const stored = parseJson(decodeText(bytes, path), path);
  return { seal: sha256(bytes), manifest: parseAs(Manifest, stored, path), stored };
}

export function readManifest(exam: string): Promise<StoredManifest> {
  return readManifestFile(examFiles(exam).manifest);
}
