import { setTimeout as sleep } from "node:timers/promises";
import type { z } from "zod";
import { findEndpoint } from "./endpoint.js";
import { unreachable } from "./http.js";
import { describeRefusal } from "./refusal.js";
import { parseReply, toWireSchema } from "./schema.js";
import { ModelServer, type Outcome } from "./server.js";

export interface ModelOptions {
  /** Without it: 0, or the model's own if it refuses 0. */
  temperature?: number;
  /** Whether the model thinks first. Without it: off for Ollama, and the server's choice elsewhere. */
  think?: boolean;
  /** The room for prompt and reply together. Ollama is told; other servers have their own. */
  contextTokens?: number;
  /** The most that the model may write, thinking included. */
  replyTokens?: number;
  /** For one try. */
  timeoutSeconds?: number;
  /** How often a busy or unreachable server is tried again. A reply that arrived is never asked for again. */
  retries?: number;
  /** The wait before the first retry, when the server names none. It doubles each time. */
  backoffSeconds?: number;
  env?: NodeJS.ProcessEnv;
}

export const MODEL_DEFAULTS = {
  contextTokens: 8192,
  replyTokens: 2048,
  timeoutSeconds: 1800,
  retries: 3,
  backoffSeconds: 0.5,
} as const;

/** A longer wait is left to the caller, which can show it. */
const LONGEST_WAIT_SECONDS = 20;

export interface ModelRequest<T> {
  system: string;
  /** Sent as it is: redact it first. */
  user: string;
  /** An object whose fields are all required, as strict servers demand. */
  schema: z.ZodType<T>;
  seed?: number;
  /** When it aborts, `ask` rejects with its reason. */
  signal?: AbortSignal;
}

interface Cost {
  /** Prompt and reply together, if the server counted them. */
  tokens: number | undefined;
  ms: number;
}

export type ModelReply<T> =
  | ({ status: "ok"; value: T } & Cost)
  /** The model's failure: cut off, unparseable, refused, too long a prompt or too slow. Do not ask again. */
  | ({ status: "error"; reason: string } & Cost)
  /** Not the model's failure: server down, quota spent, wrong key. Ask again later. `retryAfter` is in seconds. */
  | { status: "outage"; reason: string; retryAfter?: number };

export interface ModelClient {
  name: string;
  ask<T>(request: ModelRequest<T>): Promise<ModelReply<T>>;
}

type Try<T> = ModelReply<T> | { status: "busy"; reason: string; retryAfter?: number };

/** Servers refuse lone surrogates, which a record can hold. */
function wellFormed(text: string): string {
  return Buffer.from(text).toString();
}

/** `name` is `ollama/NAME`, `openai/NAME` or `anthropic/NAME`. Nothing is sent until `ask`. */
export function connectModel(name: string, options: ModelOptions = {}): ModelClient {
  const env = options.env ?? process.env;
  // `run --dry-run` sets this, so that a checker that knows nothing of dry runs still spends nothing.
  if (env.RECEIPT_BENCH_DRY_RUN) return { name, ask: async () => ({ status: "outage", reason: "this is a dry run" }) };
  const endpoint = findEndpoint(name, env);
  const {
    contextTokens = MODEL_DEFAULTS.contextTokens,
    replyTokens = MODEL_DEFAULTS.replyTokens,
    timeoutSeconds = MODEL_DEFAULTS.timeoutSeconds,
    retries = MODEL_DEFAULTS.retries,
    backoffSeconds = MODEL_DEFAULTS.backoffSeconds,
  } = options;
  const server = new ModelServer(endpoint, options.temperature);

  async function tryOnce<T>(request: ModelRequest<T>): Promise<Try<T>> {
    const schema = toWireSchema(request.schema);
    const prompt = { system: wellFormed(request.system), user: wellFormed(request.user), schema };
    const settings = { model: endpoint.model, seed: request.seed, think: options.think, contextTokens, replyTokens };
    const started = performance.now();
    const cost = (tokens?: number): Cost => ({ tokens, ms: Math.round(performance.now() - started) });
    const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    let outcome: Outcome;
    try {
      const signal = request.signal ? AbortSignal.any([request.signal, timeout]) : timeout;
      outcome = await server.complete({ ...prompt, ...settings }, signal);
    } catch (error) {
      request.signal?.throwIfAborted();
      if (timeout.aborted) return { status: "error", reason: `no reply within ${timeoutSeconds} s`, ...cost() };
      return { status: "busy", reason: unreachable(endpoint, error) };
    }

    if ("refusal" in outcome) {
      const { refusal: status, reply } = outcome;
      const reason = await describeRefusal(reply, endpoint);
      return status === "error" ? { status, reason, ...cost() } : { status, reason, retryAfter: reply.retryAfter };
    }
    const spent = cost((outcome.promptTokens ?? 0) + (outcome.replyTokens ?? 0) || undefined);
    const read = outcome.flaw ? { flaw: outcome.flaw } : parseReply(outcome.text, request.schema, schema);
    return "flaw" in read ? { status: "error", reason: read.flaw, ...spent } : { status: "ok", ...read, ...spent };
  }

  async function ask<T>(request: ModelRequest<T>): Promise<ModelReply<T>> {
    for (let retry = 0; ; retry++) {
      const reply = await tryOnce(request);
      if (reply.status !== "busy") return reply;
      const wait = reply.retryAfter ?? Math.min(backoffSeconds * 2 ** retry, LONGEST_WAIT_SECONDS);
      if (retry >= retries || wait > LONGEST_WAIT_SECONDS) return { ...reply, status: "outage" };
      await sleep(wait * 1000, undefined, { signal: request.signal });
    }
  }

  return { name, ask };
}
