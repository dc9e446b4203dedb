import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { BenchError } from "../../io/errors.js";
import { MAX_DOCUMENT_BYTES } from "../../io/json.js";
import { examFiles } from "../../formats/exam-layout.js";

export const TOKEN_SUFFIX = ".tsr";
export const MAX_TOKEN_BYTES = 1024 * 1024;

/** What a timestamp is for: the `file` that it covers, and the `folder` that its tokens lie in. */
export interface Subject {
  kind: "exam" | "result";
  file: string;
  folder: string;
}

export function findSubject(dir: string): Subject {
  const { manifest, unsealed } = examFiles(dir);
  const subjects: Subject[] = [
    { kind: "result", file: join(dir, "result.json"), folder: join(dir, "timestamps") },
    { kind: "exam", file: manifest, folder: join(unsealed, "timestamps") },
  ];
  const subject = subjects.find(({ file }) => existsSync(file));
  if (subject) return subject;
  throw new BenchError("input", "there is no manifest.json or result.json here", {
    place: dir,
    next: "Give the folder of an exam, or of a result that has been scored.",
  });
}

/** Scoring again rewrites result.json, so the bytes that were stamped are kept beside their token. */
export function stampedCopy(tokenPath: string): string {
  return `${tokenPath.slice(0, -TOKEN_SUFFIX.length)}.result.json`;
}

/** The bytes as `openssl` and `sha256sum` see them: never unzipped or decoded. */
export async function readExact(path: string, limit = MAX_DOCUMENT_BYTES): Promise<Buffer> {
  const found = await stat(path);
  if (!found.isFile()) throw new BenchError("input", "this is not a file", { place: path });
  if (found.size > limit) {
    throw new BenchError("limit", `it is larger than the limit of ${limit / 2 ** 20} MiB`, { place: path });
  }
  return readFile(path);
}
