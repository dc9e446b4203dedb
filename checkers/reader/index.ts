import { type Answer, type Case, defineChecker, guardAnswer, type Outage } from "receipt-bench/checker";
import {
  connectModel,
  estimateTokens,
  type ModelClient,
  type ModelSettings,
  readModelSettings,
} from "receipt-bench/model";
import { LONGEST_LINE, traceQuote } from "./excerpt.js";
import { INSTRUCTIONS, type Reply, replySchema } from "./prompt.js";
import { composeQuestion, type Exhibit } from "./question.js";

const DEFAULT_TURNS = 6;
/** Token counts are estimates, so the prompt is given only this share of its room in the context. */
const PROMPT_SHARE = 2 / 3;

/** A client remembers what its server refuses, so each is kept. */
const clients = new Map<string, ModelClient>();

/** Puts the turn's own id and line in place of the label and the text that the model saw. */
function traceReply({ verdict, turn: label, quote, reason }: Reply, exhibits: Exhibit[]): Answer {
  const exhibit = exhibits.find((candidate) => candidate.label === label);
  if (verdict === "not_shown") return { verdict, reason };
  return { verdict, turn: exhibit?.turn.id, quote: traceQuote(quote, exhibit?.output ?? []) ?? quote, reason };
}

/** The bench's own options, a pair's rule, and names such as `mine.limit` that are meant for a pair's other part. */
const NOT_SETTINGS = /^(?:model|dry_run|rule)$|\./;

/** Reads the options, and throws if one is wrong. The runner calls it before the first case, so no attempt is spent. */
export function checkOptions(options: Case["options"]): ModelSettings<"turns" | "prompt_tokens"> & { model: string } {
  const { model } = options;
  if (model === undefined) throw new Error("the reader needs a model: add --model, such as ollama/gemma4:12b");
  const written = Object.entries(options).filter(([name]) => !NOT_SETTINGS.test(name));
  return { model, ...readModelSettings(Object.fromEntries(written), ["turns", "prompt_tokens"]) };
}

async function check({ claim, turns, options }: Case): Promise<Answer | Outage> {
  const { model, client: settings, seed, counts } = checkOptions(options);
  if (turns.length === 0) return { verdict: "not_shown", reason: "There are no turns to read.", tokens: 0 };

  const { text, exhibits } = await composeQuestion(claim.text, turns, {
    turns: counts.turns ?? DEFAULT_TURNS,
    promptTokens: counts.prompt_tokens ?? Math.floor((settings.contextTokens - settings.replyTokens) * PROMPT_SHARE),
  });
  if (options.dry_run === "true") return { verdict: "not_shown", tokens: estimateTokens(INSTRUCTIONS + text) };

  const key = JSON.stringify(options);
  const client = clients.get(key) ?? connectModel(model, settings);
  clients.set(key, client);
  const labels = exhibits.map(({ label }) => label);
  const reply = await client.ask({ system: INSTRUCTIONS, user: text, schema: replySchema(labels, LONGEST_LINE), seed });
  if (reply.status === "outage") return { outage: reply.reason, retry_after: reply.retryAfter };
  if (reply.status === "error") throw new Error(reply.reason);
  return guardAnswer({ ...traceReply(reply.value, exhibits), tokens: reply.tokens }, turns);
}

/** A model reads the best-ranked turns. Its verdict stands only on a line that it quotes from one of them. */
export default defineChecker({ name: "reader", check });
