export type ErrorCode =
  /** The arguments do not make sense together. */
  | "usage"
  /** A file is missing, unreadable or not what it should be. */
  | "input"
  /** A stated limit on size or nesting was passed. */
  | "limit"
  /** The output is already there. */
  | "exists"
  /** Another process holds the folder. */
  | "busy"
  /** Something that the machine must provide is missing, refused or full. */
  | "system"
  /** Sealed content, a ledger or a result does not match its hashes. */
  | "broken_seal"
  /** An exam can be answered in part without reading any outcome. */
  | "leak"
  /** The checker has not earned the right to judge. */
  | "uncertified"
  /** The work stopped early, and the same command resumes it. */
  | "incomplete";

export interface ErrorDetails {
  /** A file, or `file:line`. */
  place?: string;
  /** What the user can do about it, as a sentence. */
  next?: string;
  cause?: unknown;
}

/** Every failure that a user can cause or mend. Anything else that is thrown is a bug. */
export class BenchError extends Error {
  override readonly name = "BenchError";
  readonly code: ErrorCode;
  readonly place: string | undefined;
  readonly next: string | undefined;

  constructor(code: ErrorCode, problem: string, { place, next, cause }: ErrorDetails = {}) {
    super(place === undefined ? problem : `${place}: ${problem}`, { cause });
    this.code = code;
    this.place = place;
    this.next = next;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Node's code for a failed call, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

const SYSTEM_FAILURES: Record<string, [ErrorCode, problem: string, next: string]> = {
  ENOENT: ["input", "no such file or folder", "Check the path."],
  EISDIR: ["input", "this is a folder, and a file was expected", "Check the path."],
  ENOTDIR: ["input", "part of this path is a file, and a folder was expected", "Check the path."],
  EEXIST: ["exists", "something is already there", "Choose another path."],
  ELOOP: ["input", "its symbolic links form a loop", "Check the path."],
  ENAMETOOLONG: ["input", "the name is too long", "Choose a shorter path."],
  EACCES: ["system", "permission denied", "Check who may read and write it."],
  EPERM: ["system", "permission denied", "Check who may read and write it."],
  EROFS: ["system", "the file system is read-only", "Choose a place that can be written."],
  ENOSPC: ["system", "the disk is full", "Free some space and run the same command again."],
  EDQUOT: ["system", "the disk quota is spent", "Free some space and run the same command again."],
  EFBIG: ["system", "the file would pass the size limit", "Raise the limit or choose another disk."],
};

/** Words a failed file operation for the user. Gives `undefined` for an error that is not one. */
export function explain(error: unknown, place?: string): BenchError | undefined {
  if (error instanceof BenchError) return error;
  const known = SYSTEM_FAILURES[systemCode(error) ?? ""];
  if (!known) return undefined;
  const path = error instanceof Error && "path" in error ? String(error.path) : undefined;
  return new BenchError(known[0], known[1], { place: place ?? path, next: known[2], cause: error });
}

/** For values that the code's own logic guarantees. */
export function required<T>(value: T | null | undefined, what: string): T {
  if (value === undefined || value === null) throw new Error(`Missing ${what}`);
  return value;
}
