import { writeFile } from "node:fs/promises";
import { examFiles } from "./layout.js";
import { manifestText, sealOf, type Manifest } from "./manifest.js";
import { sealLine } from "./verify.js";

/** Writes a manifest and its hash, and returns that hash: the seal. */
export async function writeSeal(exam: string, manifest: Manifest): Promise<string> {
  const seal = sealOf(manifest);
  await writeFile(examFiles(exam).manifest, manifestText(manifest));
  await writeFile(examFiles(exam).seal, sealLine(seal));
  return seal;
}
