import { z } from "zod";
import { type Call, flawOfEnding, type Provider } from "./provider.js";
import { withoutBounds } from "./schema.js";

const Message = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional(),
});

/** Anthropic accepts no smaller budget. */
const LEAST_THINKING_TOKENS = 1024;

function thinkingOf({ think, thinking, replyTokens }: Call): object | undefined {
  if (think === undefined) return undefined;
  if (!think) return { type: "disabled" };
  if (thinking !== "budget") return { type: "adaptive" };
  return { type: "enabled", budget_tokens: Math.max(LEAST_THINKING_TOKENS, replyTokens - LEAST_THINKING_TOKENS) };
}

export const anthropic: Provider = {
  urlVariable: "ANTHROPIC_BASE_URL",
  keyVariable: "ANTHROPIC_API_KEY",
  defaultUrl: "https://api.anthropic.com",
  needsKey: true,
  headers: (key) => ({ "anthropic-version": "2023-06-01", ...(key === undefined ? {} : { "x-api-key": key }) }),
  path: "/v1/messages",
  body: (call) => ({
    model: call.model,
    system: call.system || undefined,
    messages: [{ role: "user", content: call.user }],
    output_config: { format: { type: "json_schema", schema: withoutBounds(call.schema) } },
    max_tokens: call.replyTokens,
    temperature: call.temperature,
    thinking: thinkingOf(call),
  }),
  read(body) {
    const { content, stop_reason, usage } = Message.parse(body);
    return {
      text: content.map(({ type, text }) => (type === "text" ? (text ?? "") : "")).join(""),
      flaw: flawOfEnding(stop_reason, "end_turn"),
      promptTokens: usage?.input_tokens,
      replyTokens: usage?.output_tokens,
    };
  },
};
