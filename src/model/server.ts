import { z } from "zod";
import type { Endpoint } from "./endpoint.js";
import { type HttpReply, send } from "./http.js";
import { jsonOrNothing } from "./json.js";
import { type Call, type Completion, type Dialect, PROMPT_CUT } from "./provider.js";
import { classify, type Refusal, withTrueStatus } from "./refusal.js";

type Prompt = Omit<Call, keyof Dialect>;
type Refused<Kind> = { refusal: Kind; reply: HttpReply };
export type Outcome = Completion | Refused<Exclude<Refusal, "unclear">>;

const HARMLESS_PROMPT = "There is nothing to judge. Reply in the format, briefly.";
const PADDING = " and".repeat(32);

/** Puts prompts to one model, and learns its dialect. It rejects only if the server cannot be reached. */
export class ModelServer {
  private readonly dialect: Dialect;
  private introduced = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly chosenTemperature: number | undefined,
  ) {
    this.dialect = { temperature: chosenTemperature ?? 0, limitField: "max_tokens" };
  }

  async complete(prompt: Prompt, signal: AbortSignal): Promise<Outcome> {
    await this.learnDialect(signal);
    const first = await this.post(prompt, signal);
    const outcome = "refusal" in first && first.refusal === "unclear" ? await this.blame(prompt, first, signal) : first;
    if (!("refusal" in outcome)) return outcome.maybeCut ? this.checkForCut(prompt, outcome, signal) : outcome;
    return { ...outcome, refusal: outcome.refusal === "unclear" ? "error" : outcome.refusal };
  }

  private async learnDialect(signal: AbortSignal): Promise<void> {
    if (this.introduced) return;
    let answered = true;
    const get = async (path: string): Promise<unknown> => {
      const { status, text } = await send(this.endpoint, path, signal);
      answered &&= status === 200;
      return jsonOrNothing(text);
    };
    Object.assign(this.dialect, await this.endpoint.provider.dialect?.(this.endpoint.model, get));
    this.introduced = answered;
  }

  private async post(prompt: Prompt, signal: AbortSignal): Promise<Completion | Refused<Refusal>> {
    const { provider } = this.endpoint;
    const call = { ...prompt, ...this.dialect };
    const reply = withTrueStatus(await send(this.endpoint, provider.path, signal, provider.body(call)));
    try {
      if (reply.status === 200) return provider.read(jsonOrNothing(reply.text), call);
    } catch (error) {
      if (!(error instanceof z.ZodError)) throw error;
    }
    const change = this.changeAskedFor(reply, call);
    if (!change) return { refusal: classify(reply), reply };
    Object.assign(this.dialect, change);
    return this.post(prompt, signal);
  }

  /** The change that a complaint asks for, if it is one that leaves the user's own choices alone. */
  private changeAskedFor({ status, text }: HttpReply, call: Call): Partial<Dialect> | undefined {
    if (status !== 400) return undefined;
    if (call.limitField === "max_tokens" && /max_tokens.*use .?max_completion_tokens/i.test(text)) {
      return { limitField: "max_completion_tokens" };
    }
    const ourChoice = this.chosenTemperature === undefined && call.temperature !== undefined;
    if (ourChoice && /temperature/i.test(text)) return { temperature: undefined };
    return call.think && !call.thinking && /adaptive/i.test(text) ? { thinking: "budget" } : undefined;
  }

  /**
   * A refused setting must not count against the model, and a refused prompt must not stall the run. So a harmless
   * prompt is tried with the same settings. If it gets through, the prompt's second refusal is its own.
   */
  private async blame(
    prompt: Prompt,
    { reply }: Refused<Refusal>,
    signal: AbortSignal,
  ): Promise<Completion | Refused<Refusal>> {
    const harmless = await this.post({ ...prompt, user: HARMLESS_PROMPT }, signal);
    return "refusal" in harmless ? { refusal: "outage", reply } : this.post(prompt, signal);
  }

  /** A server that has cut a prompt reads no more tokens of a longer one. */
  private async checkForCut(prompt: Prompt, completion: Completion, signal: AbortSignal): Promise<Outcome> {
    const longer = await this.post({ ...prompt, user: prompt.user + PADDING, replyTokens: 1 }, signal);
    if ("refusal" in longer) return { ...longer, refusal: longer.refusal === "error" ? "error" : "busy" };
    const grew = (longer.promptTokens ?? 0) > (completion.promptTokens ?? 0);
    return grew ? completion : { ...completion, flaw: PROMPT_CUT };
  }
}
