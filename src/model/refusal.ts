import { z } from "zod";
import { REDACTED, redactSecrets } from "../io/secrets.js";
import { oneLine } from "../io/text.js";
import type { Endpoint } from "./endpoint.js";
import type { HttpReply } from "./http.js";
import { jsonOrNothing } from "./json.js";

/**
 * `error`: this one prompt failed. `busy`: worth another try soon. `outage`: no prompt would do better just now.
 * `unclear`: the server does not say whether it minds the prompt or the settings.
 */
export type Refusal = "error" | "busy" | "outage" | "unclear";

/** What a server's words say, whatever its status. The first match counts. */
const WORDINGS: [Refusal, RegExp][] = [
  // OpenRouter's moderation. It comes first, because the body repeats part of the prompt.
  ["error", /flagged_input|input was flagged/i],
  // "You exceeded your current quota", "Your credit balance is too low"
  ["outage", /insufficient_quota|credit balance|insufficient credits/i],
  // "the input length exceeds the context length", "prompt is too long: 250000 tokens"
  ["error", /exceed\w*[ _](the )?(available )?context|context[ _](length|size|window)|prompt is too long/i],
  // "Could not finish the message because max_tokens or model output limit was reached"
  ["error", /output limit was reached/i],
  // "The response was filtered", code "content_filter"
  ["error", /content[ _](filter|policy)|invalid_prompt/i],
  // llama.cpp, when it cannot read its own model's reply: "Failed to parse input at pos 0"
  ["error", /failed to parse input|does not match the expected/i],
];

export function classify({ status, text }: HttpReply): Refusal {
  const worded = WORDINGS.find(([, pattern]) => pattern.test(text));
  if (worded) return worded[0];
  if (status === 413) return "error";
  if ([400, 403, 422].includes(status)) return "unclear";
  // A wrong key, model name or setting says nothing about the model, so it must not count against it.
  return status >= 500 || [408, 409, 429].includes(status) ? "busy" : "outage";
}

const Fault = z.unknown().optional();
const Faulty = z.object({
  error: Fault,
  choices: z.array(z.object({ error: Fault, finish_reason: z.string().nullish() })).nullish(),
});
const Coded = z.object({ code: z.coerce.number().min(400).max(599) });

/** OpenRouter has sent its 200 by the time a provider fails, so the failure's own status is in the body. */
export function withTrueStatus(reply: HttpReply): HttpReply {
  const body = reply.status === 200 ? Faulty.safeParse(jsonOrNothing(reply.text)).data : undefined;
  const choice = body?.choices?.[0];
  const error = body?.error || choice?.error || (choice?.finish_reason === "error" && "the provider failed mid-reply");
  if (!error) return reply;
  // A half-written reply is left out, so that the model's words are not taken for the server's.
  return { ...reply, status: Coded.safeParse(error).data?.code ?? 502, text: JSON.stringify({ error }) };
}

const ErrorBody = z.object({
  error: z.union([z.string(), z.object({ message: z.string() }).transform(({ message }) => message)]),
});

/** Servers repeat a wrong key in their complaint. */
export async function describeRefusal({ status, text }: HttpReply, { key, provider }: Endpoint): Promise<string> {
  const said = ErrorBody.safeParse(jsonOrNothing(text)).data?.error ?? text;
  const safe = await redactSecrets(key ? said.replaceAll(key, REDACTED) : said);
  const hints: Record<number, string> = {
    401: ` Check ${provider.keyVariable}.`,
    404: ` Check the model's name and ${provider.urlVariable}.`,
  };
  return `the model server answered ${status}: ${oneLine(safe.text, 300).replace(/\.$/, "")}.${hints[status] ?? ""}`;
}
