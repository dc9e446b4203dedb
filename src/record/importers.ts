import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { formatFields, readJson, toJson } from "../io/json.js";
import { packageVersion } from "../io/package.js";
import { compareText, oneLine } from "../io/text.js";
import { notePath } from "./notes.js";

export const IMPORTERS_FILE = "importers.json";
/** The one release whose records do not name their importers. */
const FIRST_RELEASE = "0.1.0";

/** What read a record's logs. An importer's version rises whenever it would make other rows of the same log. */
export const Importers = z.object({
  release: z.string(),
  /** By the name of each format that was read. */
  importers: z.record(z.string(), z.int()),
});
export type Importers = z.infer<typeof Importers>;
export const ImportersFile = z.object({
  ...formatFields("importers"),
  bench_version: z.string(),
  importers: Importers.shape.importers,
});

/** `undefined` for a record that `writeRecord` or the first release made. */
export async function readImporters(record: string): Promise<Importers | undefined> {
  const file = await notePath(record, IMPORTERS_FILE);
  if (file === undefined) return undefined;
  const { bench_version: release, importers } = await readJson(file, ImportersFile);
  return { release, importers };
}

export async function writeImporters(folder: string, importers: Importers["importers"]): Promise<void> {
  const sorted = Object.fromEntries(Object.entries(importers).sort(([a], [b]) => compareText(a, b)));
  const file: z.infer<typeof ImportersFile> = {
    format: "receipt-bench/importers",
    version: 1,
    bench_version: packageVersion(),
    importers: sorted,
  };
  await writeFile(join(folder, IMPORTERS_FILE), toJson(file));
}

/** What to do when the record at hand, made by `found`, is not the one that `wanted` made. */
export function importAdvice(wanted: Importers | undefined, found: Importers | undefined): string {
  const release = oneLine(wanted?.release ?? FIRST_RELEASE);
  const command = `\`npx receipt-bench@${release} import\``;
  const changed = Object.entries(found?.importers ?? {}).flatMap(([name, version]) => {
    const before = wanted ? wanted.importers[name] : 1;
    return before === undefined || before === version ? [] : [`${oneLine(name)} ${before}, not ${version}`];
  });
  if (changed.length > 0)
    return `Its logs were read by other importers (${changed.join("; ")}). Import them with ${command}.`;
  const same = "Import the same logs with the same options";
  return release === (found?.release ?? FIRST_RELEASE) && release === packageVersion()
    ? `${same}.`
    : `${same}, and with release ${release}: ${command}.`;
}
