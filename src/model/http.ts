import type { Dispatcher } from "undici";
import { messageOf, systemCode } from "../io/errors.js";
import type { Endpoint } from "./endpoint.js";

export const MAX_REPLY_BYTES = 16 * 1024 * 1024;

export interface HttpReply {
  status: number;
  text: string;
  /** In seconds. */
  retryAfter: number | undefined;
}

/** One for each proxy, so that its connections are used again. */
const tunnels = new Map<string, Dispatcher>();

type Headers = Record<string, string | string[] | undefined>;

function retryAfterOf(headers: Headers): number | undefined {
  const given = String(headers["retry-after"]);
  const readings = [Number(headers["retry-after-ms"]) / 1000, Number(given), (Date.parse(given) - Date.now()) / 1000];
  const seconds = readings.find(Number.isFinite);
  return seconds === undefined ? undefined : Math.max(0, seconds);
}

/**
 * POSTs `body`, or GETs without one. Only `signal` limits the wait: Node's own `fetch` gives up after 300 s, and a
 * model on a CPU can take longer. Redirects are not followed, so the key goes to no other host.
 */
export async function send(
  { provider, url, key, proxy }: Endpoint,
  path: string,
  signal: AbortSignal,
  body?: object,
): Promise<HttpReply> {
  const { request, ProxyAgent } = await import("undici");
  if (proxy && !tunnels.has(proxy.href)) tunnels.set(proxy.href, new ProxyAgent(proxy.href));
  const target = new URL(url);
  target.pathname = url.pathname.replace(/\/+$/, "") + path;
  const login = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString("base64");
  const response = await request(target, {
    method: body ? "POST" : "GET",
    headers: {
      "content-type": "application/json",
      ...(url.username ? { authorization: `Basic ${login}` } : {}),
      ...provider.headers(key),
    },
    body: body && JSON.stringify(body),
    signal,
    dispatcher: proxy && tunnels.get(proxy.href),
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of response.body) {
    size += part.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`its reply is larger than ${MAX_REPLY_BYTES / 2 ** 20} MiB`);
    parts.push(part);
  }
  const text = Buffer.concat(parts).toString();
  return { status: response.statusCode, text, retryAfter: retryAfterOf(response.headers) };
}

/** Names the variable and not the address, because the sentence can end up in a published file. */
export function unreachable({ provider, proxy }: Endpoint, error: unknown): string {
  const where = provider.urlVariable + (proxy ? ", through the proxy" : "");
  return `no answer from the model server at ${where} (${systemCode(error) ?? messageOf(error)})`;
}
