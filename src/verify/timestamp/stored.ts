import { existsSync } from "node:fs";
import { basename } from "node:path";
import { z } from "zod";
import { explain } from "../../io/errors.js";
import { Sha256 } from "../../io/json.js";
import { withoutAddedReturns } from "../../io/line-ends.js";
import { compareText, printable } from "../../io/text.js";
import { MAX_TOKEN_BYTES, readExact, stampedCopy, type Subject } from "./subject.js";
import { covers, parseToken, TokenFault, type Token } from "./token.js";
import { checkToken, readCa } from "./trust.js";

export interface Timestamp {
  /** The token's path. */
  file: string;
  /** The time that the token states, in ISO 8601. */
  time: string;
  /** The name on the signer's certificate. Anyone can choose it, unless `trusted`. */
  authority: string;
  /** Whether the signer's chain was checked against a CA. */
  trusted: boolean;
  /** `earlier` dates only the copy in `data`: the result has been scored again since. */
  covers: "current" | "earlier";
  /** The path of the bytes that were stamped. */
  data: string;
}

export interface TimestampCheck {
  /** The tokens that hold, oldest first. */
  timestamps: Timestamp[];
  /** One line for each token that does not. */
  problems: string[];
}

/** What scoring again leaves alone: the exam, and the attempt at it. */
const Lineage = z.object({ seal: Sha256, run: z.object({ id: z.string() }) });

function lineageOf(result: Buffer): string | undefined {
  try {
    return JSON.stringify(Lineage.parse(JSON.parse(result.toString())));
  } catch {
    return undefined;
  }
}

type Stamped = Pick<Timestamp, "covers" | "data"> & { bytes: Buffer };

async function findStamped(token: Token, file: string, subject: Subject, current: Buffer): Promise<Stamped> {
  // Git may have changed the line ends since.
  const covered = (file: Buffer): Buffer | undefined =>
    [file, withoutAddedReturns(file)].find((form) => covers(token, form));
  const same = covered(current);
  if (same) return { covers: "current", data: subject.file, bytes: same };
  const copy = stampedCopy(file);
  const bytes = subject.kind === "result" && existsSync(copy) ? covered(await readExact(copy)) : undefined;
  if (!bytes) {
    throw new TokenFault(`is for other data: it does not cover this ${basename(subject.file)}`);
  }
  const lineage = lineageOf(bytes);
  if (lineage === undefined || lineage !== lineageOf(current)) {
    throw new TokenFault("is for another result: the copy beside it is not of this exam and run");
  }
  return { covers: "earlier", data: copy, bytes };
}

export async function checkStored(subject: Subject, files: string[], caPath?: string): Promise<TimestampCheck> {
  const ca = caPath === undefined ? undefined : await readCa(caPath);
  const current = await readExact(subject.file);
  const timestamps: Timestamp[] = [];
  const problems: string[] = [];
  for (const file of files) {
    try {
      const token = parseToken(await readExact(file, MAX_TOKEN_BYTES));
      const { bytes, ...stamped } = await findStamped(token, file, subject, current);
      const authority = await checkToken(token, bytes, ca);
      timestamps.push({ file, time: token.info.genTime.toISOString(), authority, trusted: !!ca, ...stamped });
    } catch (error) {
      const problem = error instanceof TokenFault ? `${file}: the token ${error.message}` : explain(error)?.message;
      if (problem === undefined) throw error;
      problems.push(printable(problem));
    }
  }
  return { timestamps: timestamps.sort((a, b) => compareText(a.time, b.time)), problems };
}
