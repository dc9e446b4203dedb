import { unescape } from "node:querystring";
import { BenchError, messageOf } from "../../io/errors.js";
import { oneLine } from "../../io/text.js";
import { MAX_TOKEN_BYTES } from "./subject.js";

export interface Authority {
  url: URL;
  /** The address without its login or query, which may be secret. */
  place: string;
  headers: Record<string, string>;
}

export function parseAuthority(address: string): Authority {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new BenchError("usage", "the authority must be an address that starts with http:// or https://");
  }
  const headers: Record<string, string> = { "content-type": "application/timestamp-query" };
  if (url.username || url.password) {
    headers.authorization = `Basic ${Buffer.from(unescape(`${url.username}:${url.password}`)).toString("base64")}`;
    url.username = url.password = "";
  }
  return { url, place: url.origin + url.pathname, headers };
}

export function authorityFailure({ place }: Authority, problem: string, cause?: unknown): BenchError {
  const next = "Nothing was written. Check the address and --ca, or try again later.";
  return new BenchError("system", problem, { place, next, cause });
}

async function readReply(authority: Authority, response: Response): Promise<Buffer> {
  if (!response.ok) {
    await response.body?.cancel();
    const location = response.headers.get("location");
    const moved = location ? `, and points to ${oneLine(location)}` : "";
    throw authorityFailure(authority, `the authority answered HTTP ${response.status}${moved}`);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  const collect = (chunk: Uint8Array): void => {
    size += chunk.length;
    if (size > MAX_TOKEN_BYTES) throw authorityFailure(authority, "the reply is larger than the limit of 1 MiB");
    chunks.push(chunk);
  };
  await response.body?.pipeTo(new WritableStream({ write: collect }));
  return Buffer.concat(chunks);
}

/** Sends one request. It follows no redirect, so only the authority that the user named hears of it. */
export async function askAuthority(authority: Authority, body: ArrayBuffer, seconds: number): Promise<Buffer> {
  const signal = AbortSignal.timeout(Math.min(Math.ceil(seconds * 1000), 2 ** 31 - 1));
  try {
    const { url, headers } = authority;
    return await readReply(authority, await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" }));
  } catch (error) {
    if (error instanceof BenchError) throw error;
    if (signal.aborted) throw authorityFailure(authority, `the authority did not answer within ${seconds} s`, error);
    const reason = oneLine(messageOf(error instanceof Error ? (error.cause ?? error) : error)) || "no connection";
    throw authorityFailure(authority, `the authority cannot be reached (${reason})`, error);
  }
}
