import { existsSync, lstatSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { PackedChecker } from "../../checker/index.js";
import { BenchError } from "../../io/errors.js";
import { isFolder, realPath } from "../../io/files.js";

/** A path that --allow-read opens, and where it lies among the checker's own files. */
export interface GrantedPath {
  path: string;
  seenAt: string;
}

/** A relative path starts at the working folder or, if it is not there, beside one of the checker's files. */
export function findGranted({ spec, cwd, files }: PackedChecker): GrantedPath[] {
  return [...new Set(spec.allowRead)].map((given) => {
    // A restored checker works in a result's folder, but its grants are the user's own paths.
    const starts = spec.confined ? [process.cwd()] : [cwd, ...files.map(({ origin }) => dirname(origin))];
    const path = starts.map((start) => resolve(start, given)).find((place) => existsSync(place));
    if (path !== undefined) {
      return { path, seenAt: join(spec.confined ? cwd : realPath(dirname(path)), basename(path)) };
    }
    throw new BenchError("input", "--allow-read names no file or folder", { place: given, next: "Check the path." });
  });
}

/** Links `path` in at `place`. Where the checker's copies already stand, they stay, and the rest goes around them. */
export function linkAround(path: string, place: string): void {
  const there = lstatSync(place, { throwIfNoEntry: false });
  if (!there) {
    mkdirSync(dirname(place), { recursive: true });
    // Windows links a file only for a user with special rights.
    if (process.platform !== "win32" || isFolder(path)) symlinkSync(path, place, "junction");
  } else if (there.isDirectory() && isFolder(path)) {
    for (const name of readdirSync(path)) linkAround(join(path, name), join(place, name));
  }
}
