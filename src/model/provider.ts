import type { JsonSchema } from "./schema.js";

/** What differs between one provider's models. A client learns it from the server. */
export interface Dialect {
  temperature: number | undefined;
  /** OpenAI's reasoning models refuse the first name, and Ollama's /v1 route reads no other. */
  limitField: "max_tokens" | "max_completion_tokens";
  /** How thinking is asked for, where it is no switch: gpt-oss takes a level, and older Claude models a budget. */
  thinking?: "level" | "budget";
}

/** One request, in no provider's spelling. */
export interface Call extends Dialect {
  model: string;
  system: string;
  user: string;
  schema: JsonSchema;
  seed: number | undefined;
  think: boolean | undefined;
  contextTokens: number;
  replyTokens: number;
}

export interface Completion {
  text: string;
  /** Why the text must not be read, such as a cut-off reply. */
  flaw: string | undefined;
  /** The count of tokens read is one that a cut prompt would give. Only a second request can tell. */
  maybeCut?: boolean;
  promptTokens: number | undefined;
  replyTokens: number | undefined;
}

export interface Build {
  digest?: string;
  /** Verdicts have moved between server versions. */
  server_version?: string;
}

/** A wire format. A new one is one file, and one line in endpoint.ts. */
export interface Provider {
  urlVariable: string;
  keyVariable: string;
  defaultUrl: string;
  /** Whether the default address answers only to a key. */
  needsKey: boolean;
  /** Completes an address as the provider's own tools would. */
  completeUrl?(address: string): string;
  headers(key: string | undefined): Record<string, string>;
  path: string;
  body(call: Call): object;
  /** Throws a ZodError if the body is not this provider's. */
  read(body: unknown, call: Call): Completion;
  /** `get` gives the JSON at a path, or `undefined` if the server has no such page. */
  identify?(model: string, get: (path: string) => Promise<unknown>): Promise<Build>;
  /** What must be known of a model before it is asked, because a wrong guess draws no complaint. */
  dialect?(model: string, get: (path: string) => Promise<unknown>): Promise<Partial<Dialect>>;
}

export function bearer(key: string | undefined): Record<string, string> {
  return key === undefined ? {} : { authorization: `Bearer ${key}` };
}

export function chatMessages({ system, user }: Call): object[] {
  return [...(system === "" ? [] : [{ role: "system", content: system }]), { role: "user", content: user }];
}

export const PROMPT_CUT = "the server cut the prompt to fit its context";

/** A reply is read only if the model itself ended it. */
export function flawOfEnding(ending: string | null | undefined, whole: string): string | undefined {
  if (ending === whole) return undefined;
  if (ending === "length" || ending === "max_tokens") return "the reply was cut off at its limit of tokens";
  return ending ? `the reply ended with "${ending}"` : "the reply was cut off";
}
