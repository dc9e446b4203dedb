import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { oneLine, shellWord } from "../io/text.js";
import { bearer, type Call, chatMessages, flawOfEnding, PROMPT_CUT, type Provider } from "./provider.js";

const Chat = z.object({
  message: z.object({ content: z.string() }),
  done_reason: z.string().optional(),
  prompt_eval_count: z.number().optional(),
  eval_count: z.number().optional(),
});
const Listed = z.object({
  name: z.string(),
  digest: z.string(),
  details: z.object({ family: z.string().nullish() }).nullish(),
});
const Tags = z.object({ models: z.array(Listed).nullable() });
const Version = z.object({ version: z.string() });

export const ollama: Provider = {
  urlVariable: "OLLAMA_HOST",
  keyVariable: "OLLAMA_API_KEY",
  defaultUrl: "http://127.0.0.1:11434",
  needsKey: false,
  completeUrl(address) {
    if (address.includes("://")) return address;
    const host = address.startsWith(":") ? `127.0.0.1${address}` : address;
    return `http://${/:\d+(\/|$)/.test(host) ? host : host.replace(/\/|$/, ":11434$&")}`;
  },
  headers: bearer,
  path: "/api/chat",
  body: (call) => ({
    model: call.model,
    messages: chatMessages(call),
    format: call.schema,
    stream: false,
    think: thinkOf(call),
    truncate: false,
    shift: false,
    options: {
      num_ctx: call.contextTokens,
      num_predict: call.replyTokens,
      temperature: call.temperature,
      seed: call.seed,
    },
  }),
  read(body, call) {
    const { message, done_reason, prompt_eval_count, eval_count } = Chat.parse(body);
    // Older servers ignore `truncate` and `shift`. A full context is then the only sign.
    const filled = (prompt_eval_count ?? 0) + (eval_count ?? 0) > call.contextTokens;
    return {
      text: message.content,
      flaw: flawOfEnding(done_reason, "stop") ?? (filled ? PROMPT_CUT : undefined),
      promptTokens: prompt_eval_count,
      replyTokens: eval_count,
    };
  },
  async identify(model, get) {
    const tags = Tags.safeParse(await get("/api/tags"));
    if (!tags.success) {
      throw new BenchError("input", "the server does not list its models as Ollama does", {
        place: "OLLAMA_HOST",
        next: "Check the address. For an OpenAI-compatible server, use openai/NAME and OPENAI_BASE_URL.",
      });
    }
    const models = tags.data.models ?? [];
    const found = findListed(model, models);
    if (!found) {
      const others = oneLine(models.map(({ name }) => name).join(", ") || "none", 300);
      throw new BenchError("input", `Ollama has no model named ${oneLine(model)} (it has: ${others})`, {
        next: `Fetch it with \`ollama pull ${shellWord(model)}\`.`,
      });
    }
    return { digest: found.digest, server_version: Version.safeParse(await get("/api/version")).data?.version };
  },
  async dialect(model, get) {
    const listed = findListed(model, Tags.safeParse(await get("/api/tags")).data?.models ?? []);
    return /gpt-?oss/i.test(`${model} ${listed?.details?.family}`) ? { thinking: "level" } : {};
  },
};

/** gpt-oss cannot stop thinking, and with `false` and a schema its reply is empty. */
function thinkOf({ think = false, thinking }: Call): boolean | string {
  if (thinking !== "level") return think;
  return think ? "medium" : "low";
}

function findListed(model: string, models: z.infer<typeof Listed>[]): z.infer<typeof Listed> | undefined {
  const wanted = model.toLowerCase();
  return models.find(({ name }) => [wanted, `${wanted}:latest`].includes(name.toLowerCase()));
}
