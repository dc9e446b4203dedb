import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { packageFile } from "../../src/io/package.js";
import { scratch } from "../support/cli.js";

const FOLDER = packageFile("test/compat/releases");

/** The commits that `pin.ts` has pinned. */
export const RELEASES = readdirSync(FOLDER);

type Lists = Record<string, string[]>;

export function offeredBy(release: string): { exports: Lists; flags: Lists; json: Lists; stamped_json: string[] } {
  return JSON.parse(readFileSync(join(FOLDER, release, "offered.json"), "utf8"));
}

/** A new folder that holds all that the release stored, or only the named parts. */
export function storedBy(release: string, only: string[] = []) {
  const cwd = scratch();
  const filter = (path: string) => only.length === 0 || only.includes(path.split("/")[1]!);
  extract({ file: join(FOLDER, release, "stored.tar.gz"), cwd, sync: true, preserveOwner: false, filter });
  return cwd;
}
