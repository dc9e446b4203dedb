import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { compareText, oneLine } from "../../io/text.js";
import type { Timestamp, TimestampCheck } from "./stored.js";
import { findSubject, TOKEN_SUFFIX } from "./subject.js";

export type { Timestamp, TimestampCheck };

export interface TimestampTrust {
  /** A file of the root certificates to trust. Without one, no date is trusted. */
  ca?: string;
}

/** Checks every token of an exam or a result, offline. */
export async function checkTimestamps(dir: string, { ca }: TimestampTrust = {}): Promise<TimestampCheck> {
  const subject = findSubject(dir);
  const names = existsSync(subject.folder) ? await readdir(subject.folder) : [];
  const files = names
    .filter((name) => name.endsWith(TOKEN_SUFFIX) && !name.startsWith("."))
    .sort(compareText)
    .map((name) => join(subject.folder, name));
  if (files.length === 0) {
    const problems = ca === undefined ? [] : [`${subject.folder}: there is no timestamp to check against the CA`];
    return { timestamps: [], problems };
  }
  // This loads pkijs, which an exam without tokens should not pay for.
  const { checkStored } = await import("./stored.js");
  return checkStored(subject, files, ca);
}

/** One printable line that says no more than was checked. */
export function describeTimestamp({ time, authority, trusted, covers, data }: Timestamp): string {
  const what =
    covers === "current" ? "Stamped" : `An earlier version of this result (${oneLine(data, 300)}) was stamped`;
  const trust = trusted ? "checked against the given CA" : "date not checked: give the authority's root with --ca FILE";
  return `${what} ${time} by ${authority} (${trust})`;
}
