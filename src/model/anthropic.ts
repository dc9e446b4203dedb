import { z } from "zod";
import { flawOfEnding, type Provider } from "./provider.js";
import { withoutBounds } from "./schema.js";

const Message = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullish(),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).optional(),
});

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
    thinking: call.think === undefined ? undefined : { type: call.think ? "adaptive" : "disabled" },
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
