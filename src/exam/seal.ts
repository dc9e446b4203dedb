import { writeFile } from "node:fs/promises";
import { examFiles } from "../formats/exam-layout.js";
import { manifestText, sealOf, type Manifest } from "../formats/manifest.js";
import { sealLine } from "../verify/exam.js";

/** Writes a manifest and its hash, and returns that hash: the seal. */
export async function writeSeal(exam: string, manifest: Manifest): Promise<string> {
  const seal = sealOf(manifest);
  await writeFile(examFiles(exam).manifest, manifestText(manifest));
  await writeFile(examFiles(exam).seal, sealLine(seal));
  return seal;
}
