import { type Answer, type Case, defineChecker, type Outage } from "receipt-bench/checker";
import {
  connectModel,
  estimateTokens,
  type ModelClient,
  type ModelSettings,
  readModelSettings,
} from "receipt-bench/model";
import { traceQuote } from "./excerpt.js";
import { guardReading } from "./guard.js";
import { NO_OUTPUT, type Reply, replySchema, writeInstructions } from "./prompt.js";
import { composeQuestion, type Exhibit } from "./question.js";

export { orderTurns } from "./choose.js";
export { excerpt, prepareCommand, prepareLines } from "./excerpt.js";
export { guardReading } from "./guard.js";
export { GUIDANCE, type Reply, replySchema, writeInstructions } from "./prompt.js";
export { composeQuestion, type Exhibit, type Limits, type Question } from "./question.js";

/** Token counts are estimates, so the prompt is given only this share of its room in the context. */
const PROMPT_SHARE = 2 / 3;

/** A client remembers what its server refuses, so each is kept. */
const clients = new Map<string, ModelClient>();

/** Puts the turn's own id and line in place of the label and the text that the model saw. */
export function traceReply({ verdict, turn: label, quote, reason }: Reply, exhibits: Exhibit[]): Answer {
  const exhibit = exhibits.find((candidate) => candidate.label === label);
  if (verdict === "not_shown") return { verdict, reason };
  // Of a turn that printed nothing, models quote the command. The guard then judges the silence.
  const silent = exhibit?.turn.output.trim() === "";
  const citesSilence = quote.trim() === NO_OUTPUT || (silent && traceQuote(quote, exhibit.command) !== undefined);
  const line = traceQuote(quote, exhibit?.output ?? []) ?? (citesSilence ? "" : quote);
  return { verdict, turn: exhibit?.turn.id, quote: line, reason };
}

/** The bench's own options, the prompt, a pair's rule, and names such as `mine.limit` for a pair's other part. */
const NOT_SETTINGS = /^(?:model|dry_run|prompt|rule)$|\./;

/** Reads the options, and throws if one is wrong. The runner calls it before the first case, so no attempt is spent. */
export function checkOptions(options: Case["options"]): ModelSettings<"turns" | "prompt_tokens"> & { model: string } {
  const { model } = options;
  if (model === undefined) throw new Error("the reader needs a model: add --model, such as ollama/gemma4:12b");
  // The bench puts a file's text in place of its name, so one word is a name that it did not find.
  if (options.prompt !== undefined && !/\S\s+\S/.test(options.prompt)) {
    throw new Error(`--option prompt takes a file of instructions, and ${JSON.stringify(options.prompt)} is none`);
  }
  const written = Object.entries(options).filter(([name]) => !NOT_SETTINGS.test(name));
  return { model, ...readModelSettings(Object.fromEntries(written), ["turns", "prompt_tokens"]) };
}

async function check({ claim, turns, options }: Case): Promise<Answer | Outage> {
  const { model, client: settings, seed, counts } = checkOptions(options);
  if (turns.length === 0) return { verdict: "not_shown", reason: "There are no turns to read.", tokens: 0 };

  const system = writeInstructions(options.prompt);
  const promptTokens =
    counts.prompt_tokens ?? Math.floor((settings.contextTokens - settings.replyTokens) * PROMPT_SHARE);
  const limits = { turns: counts.turns, tokens: promptTokens - estimateTokens(system) };
  const { text, exhibits } = await composeQuestion(claim, turns, limits);
  if (options.dry_run === "true") return { verdict: "not_shown", tokens: estimateTokens(system + text) };

  const key = JSON.stringify(options);
  const client = clients.get(key) ?? connectModel(model, settings);
  clients.set(key, client);
  const labels = exhibits.map(({ label }) => label);
  const reply = await client.ask({ system, user: text, schema: replySchema(labels), seed });
  if (reply.status === "outage") return { outage: reply.reason, retry_after: reply.retryAfter };
  if (reply.status === "error") throw new Error(reply.reason);
  return guardReading({ ...traceReply(reply.value, exhibits), tokens: reply.tokens }, claim.text, turns);
}

/** A model reads the turns that bear on the claim. Its verdict stands only if the turn that it cites bears it out. */
export default defineChecker({ name: "reader", check });
