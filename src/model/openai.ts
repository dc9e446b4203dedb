import { z } from "zod";
import { estimateTokens } from "./prompt.js";
import { bearer, type Call, chatMessages, flawOfEnding, PROMPT_CUT, type Provider } from "./provider.js";

const Choice = z.object({
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
  finish_reason: z.string().nullish(),
});
const Chat = z.object({
  choices: z.tuple([Choice], Choice),
  usage: z.object({ prompt_tokens: z.number().nullish(), completion_tokens: z.number().nullish() }).nullish(),
  system_fingerprint: z.string().nullish(),
});
const LoadedModel = z.object({ id: z.string(), meta: z.object({ n_params: z.number(), size: z.number() }).nullish() });
const Models = z.object({ data: z.array(LoadedModel) });

/** This wire has no way to forbid cutting the prompt, so the count of tokens that the server read must betray it. */
function promptWasCut(call: Call, read: number): boolean {
  const words = `${call.system} ${call.user}`.match(/[A-Za-z]+/g)?.length ?? 0;
  return read > 0 && read < words * 0.8;
}

/** Older Ollama servers cut a prompt to their context, usually a power of two. Newer ones cut it to about half. */
function looksCutByOllama(call: Call, read: number): boolean {
  const nearPowerOfTwo = Math.abs(read - 2 ** Math.round(Math.log2(read))) <= 8;
  return read > 0 && (nearPowerOfTwo || read < estimateTokens(call.system + call.user) * 0.65);
}

export const openai: Provider = {
  urlVariable: "OPENAI_BASE_URL",
  keyVariable: "OPENAI_API_KEY",
  defaultUrl: "https://api.openai.com/v1",
  needsKey: true,
  headers: bearer,
  path: "/chat/completions",
  body: (call) => ({
    model: call.model,
    messages: chatMessages(call),
    response_format: { type: "json_schema", json_schema: { name: "reply", schema: call.schema, strict: true } },
    [call.limitField]: call.replyTokens,
    temperature: call.temperature,
    seed: call.seed,
    // llama.cpp and vLLM know this field and OpenAI refuses it, so it is sent only when asked for.
    chat_template_kwargs: call.think === undefined ? undefined : { enable_thinking: call.think },
  }),
  read(body, call) {
    const chat = Chat.parse(body);
    const [{ message, finish_reason }] = chat.choices;
    const flaw = message.refusal ? "the model refused to answer" : flawOfEnding(finish_reason, "stop");
    const read = chat.usage?.prompt_tokens ?? 0;
    return {
      text: message.content ?? "",
      flaw: promptWasCut(call, read) ? PROMPT_CUT : flaw,
      maybeCut: chat.system_fingerprint === "fp_ollama" && looksCutByOllama(call, read),
      promptTokens: chat.usage?.prompt_tokens ?? undefined,
      replyTokens: chat.usage?.completion_tokens ?? undefined,
    };
  },
  /** llama.cpp answers to any name and has no digest. The size of what it loaded at least tells most models apart. */
  async identify(model, get) {
    const models = Models.safeParse(await get("/models")).data?.data ?? [];
    const meta = (models.length === 1 ? models[0] : models.find(({ id }) => id === model))?.meta;
    return meta ? { digest: `parameters=${meta.n_params},bytes=${meta.size}` } : {};
  },
};
