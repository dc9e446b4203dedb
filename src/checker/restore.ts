import { readFileSync } from "node:fs";
import { join } from "node:path";
import { libraryBytes } from "../formats/library.js";
import type { Identity } from "../formats/run.js";
import { BenchError } from "../io/errors.js";
import { isFile, realPath } from "../io/files.js";
import { sha256 } from "../io/hash.js";
import { isWithin } from "../io/paths.js";
import type { Observer } from "../io/progress.js";
import { redactSecrets } from "../io/secrets.js";
import { oneLine } from "../io/text.js";
import { findLeftOut } from "./identity.js";
import { KEPT_LIBRARY, LIBRARY_PREFIX } from "./library.js";
import type { OwnFile } from "./pack/files.js";
import type { PackedChecker } from "./pack/pack.js";
import { promptPath } from "./pack/prompts.js";
import type { CheckerSpec } from "./spec.js";

const GIVE_IT = "Name the checker yourself, with --checker or --command.";

/** Larger files are data, and are not searched for secrets. */
const MAX_SCANNED_BYTES = 2 ** 20;

export type KeptFile = Pick<OwnFile, "path" | "bytes">;

/** The code that a result keeps. A result is made to be published, so a file that holds a secret stays out. */
export async function filesToKeep({ files, prompts, source }: PackedChecker, observer: Observer): Promise<KeptFile[]> {
  const kept: KeptFile[] = [];
  for (const file of [...files, ...prompts]) {
    const scanned = file.bytes.length <= MAX_SCANNED_BYTES && !file.bytes.includes(0);
    if (scanned && (await redactSecrets(file.bytes.toString())).found.length > 0) {
      observer.onWarning?.(
        `${file.path} seems to hold a secret, so the result keeps no copy of it. Pass secrets by --allow-env.`,
      );
    } else kept.push(file);
  }
  if (source.kind !== "module" || source.compiled.loaded.size === 0) return kept;
  return [...kept, { path: KEPT_LIBRARY, bytes: libraryBytes(source.compiled.loaded) }];
}

/** The identity's files that belong to the checker, and not to receipt-bench. A result keeps copies of these. */
export function ownFilesOf(identity: Identity): Identity["files"] {
  return identity.files.filter(({ path }) => !path.startsWith(LIBRARY_PREFIX));
}

function checkCopy(folder: string, { path, sha256: expected }: Identity["files"][number]): void {
  const place = join(folder, path);
  if (!isWithin(realPath(place), realPath(folder)) || !isFile(place)) {
    throw new BenchError("input", "the copy of this file of the checker's is missing", { place, next: GIVE_IT });
  }
  if (sha256(readFileSync(place)) !== expected) {
    throw new BenchError("broken_seal", "this is not the file that the checker's identity names", { place });
  }
}

/**
 * The checker that an identity describes, from copies of its files, such as RESULT/checker. It runs nothing. It holds
 * no grant, and no model, since naming one grants the network: the caller adds those on the user's word.
 */
export function restoreChecker(identity: Identity, folder: string): CheckerSpec {
  const { kind, entry, options } = identity;
  if (kind === "answers") throw new BenchError("usage", "its answers were made elsewhere, so it has no checker to run");
  const local = findLeftOut(identity);
  if (local !== undefined) {
    const problem = `the checker was given a path, an endpoint or a secret, which no result keeps: ${oneLine(local)}`;
    throw new BenchError("usage", problem, { next: GIVE_IT });
  }
  const files = ownFilesOf(identity);
  for (const file of files) checkCopy(folder, file);
  const prompts = Object.keys(options).map(promptPath);
  const [checker = "", ...parts] = entry;
  return {
    ...(kind === "module" ? { checker, parts } : kind === "command" ? { command: entry } : { batch: entry }),
    options,
    include: files.filter(({ path, compiled }) => !compiled && !prompts.includes(path)).map(({ path }) => path),
    cwd: folder,
    confined: true,
  };
}
