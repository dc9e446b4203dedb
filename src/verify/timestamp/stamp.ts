import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { sha256 } from "../../io/hash.js";
import { withoutAddedReturns } from "../../io/line-ends.js";
import { writeWhole } from "../../io/output.js";
import type { Observer } from "../../io/progress.js";
import { askAuthority, authorityFailure, parseAuthority } from "./authority.js";
import type { Timestamp, TimestampTrust } from "./check.js";
import { findSubject, readExact, stampedCopy, TOKEN_SUFFIX } from "./subject.js";

export const STAMP_TIMEOUT_SECONDS = 30;
const MAX_CLOCK_GAP_MS = 10 * 60 * 1000;

export interface StampOptions extends TimestampTrust, Observer {
  /** The address of an RFC 3161 authority. */
  authority: string;
  timeoutSeconds?: number;
  now?: () => Date;
}

/** Gets a token for an exam's manifest or a result, and keeps it only if it holds. Verify the folder first. */
export async function requestTimestamp(dir: string, options: StampOptions): Promise<Timestamp & { sha256: string }> {
  const { timeoutSeconds = STAMP_TIMEOUT_SECONDS, now = () => new Date() } = options;
  const { covers, encodeRequest, parseToken, TokenFault } = await import("./token.js");
  const { checkToken, readCa } = await import("./trust.js");
  const authority = parseAuthority(options.authority);
  const ca = options.ca === undefined ? undefined : await readCa(options.ca);
  const subject = findSubject(dir);
  const data = withoutAddedReturns(await readExact(subject.file));
  const nonce = randomBytes(8).readBigUInt64BE();
  const reply = await askAuthority(authority, encodeRequest(data, nonce), timeoutSeconds);

  let signer: string;
  let stated: Date;
  try {
    const token = parseToken(reply);
    if (!covers(token, data)) throw new TokenFault("is for other data than was sent");
    if (token.info.nonce?.toBigInt() !== nonce) throw new TokenFault("answers another request: its nonce differs");
    signer = await checkToken(token, data, ca);
    stated = token.info.genTime;
  } catch (error) {
    throw error instanceof TokenFault ? authorityFailure(authority, `the token ${error.message}`, error) : error;
  }

  const time = stated.toISOString();
  if (Math.abs(stated.getTime() - now().getTime()) > MAX_CLOCK_GAP_MS) {
    options.onWarning?.(`the token says ${time}, and this machine's clock says ${now().toISOString()}`);
  }
  const file = join(subject.folder, `${time.replace(/[-:]|\.\d+/g, "")}-${sha256(reply).slice(0, 8)}${TOKEN_SUFFIX}`);
  if (subject.kind === "result") await writeWhole(stampedCopy(file), data);
  await writeWhole(file, reply);
  return { file, time, authority: signer, trusted: !!ca, covers: "current", data: subject.file, sha256: sha256(data) };
}
