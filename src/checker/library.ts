import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { StoredLibrary } from "../formats/library.js";
import { isFile } from "../io/files.js";
import { readJson } from "../io/json.js";
import { packageFile } from "../io/package.js";

/** Starts the identity path of each library file that a checker uses. */
export const LIBRARY_PREFIX = "receipt-bench/";
/** The library that ran, among the copies that a result keeps. */
export const KEPT_LIBRARY = "receipt-bench/library.json.gz";
/** The names under which a checker imports this package, wherever it lies. */
export const ENTRY_POINTS = new Map([
  ["receipt-bench", "src/kit.ts"],
  ["receipt-bench/checker", "src/kit.ts"],
  ["receipt-bench/model", "src/model/index.ts"],
  ["receipt-bench/reader", "checkers/reader/index.ts"],
]);

/** The source of the built-in checkers and of the kit: today's, a frozen version's, or a result's copy. */
export interface Library {
  /** The N of `rules@N`, if it is frozen. */
  version?: number;
  read(path: string): string | undefined;
}

export const LIVE_LIBRARY: Library = {
  read: (path) => (isFile(packageFile(path)) ? readFileSync(packageFile(path), "utf8") : undefined),
};

export async function readLibrary(path: string, version?: number): Promise<Library> {
  const files = new Map(Object.entries((await readJson(path, StoredLibrary)).files));
  return { version, read: (file) => files.get(file) };
}

const FROZEN = packageFile("checkers/frozen");

export function frozenFile(version: number): string {
  return join(FROZEN, `${version}.json.gz`);
}

/** Newest first. */
export function frozenVersions(): number[] {
  const versions = readdirSync(FROZEN).flatMap((name) => /^(\d+)\.json\.gz$/.exec(name)?.[1] ?? []);
  return versions.map(Number).sort((a, b) => b - a);
}

export function frozenLibrary(version: number): Promise<Library> {
  return readLibrary(frozenFile(version), version);
}
