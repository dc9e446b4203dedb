import { writeFile } from "node:fs/promises";
import { sha256 } from "../io/hash.js";
import { keepLineEnds } from "../io/line-ends.js";
import { examFiles } from "../formats/exam-layout.js";
import { manifestText } from "../formats/manifest.js";
import { sealLine } from "../verify/index.js";

/** Writes a manifest and its hash, and returns that hash: the seal. */
export async function writeSeal(exam: string, manifest: unknown): Promise<string> {
  const text = manifestText(manifest);
  const seal = sha256(text);
  await keepLineEnds(exam);
  await writeFile(examFiles(exam).manifest, text);
  await writeFile(examFiles(exam).seal, sealLine(seal));
  return seal;
}
