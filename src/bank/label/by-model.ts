import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import pLimit from "p-limit";
import type { z } from "zod";
import { BenchError } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { withLock } from "../../io/lock.js";
import type { Observer } from "../../io/progress.js";
import { oneLine } from "../../io/text.js";
import { connectModel, type ModelClient, type ModelOptions, type ModelRequest } from "../../model/client.js";
import { codeOf, type Candidate } from "../candidate.js";
import { agreementOf, type Agreement } from "./agreement.js";
import { lineAt } from "./excerpt.js";
import { openLabelJournal, type LabelJournal } from "./journal.js";
import { FIRST_PASS, firstQuestion, FirstReply, SECOND_PASS, secondQuestion, SecondReply } from "./prompts.js";
import type { Ruling } from "./ruling.js";

export interface ModelLabelling extends Observer {
  model: string;
  /** Where answers are kept, so that the same call resumes. */
  journal: string;
  concurrency?: number;
  signal?: AbortSignal;
  modelOptions?: ModelOptions;
}

interface Passes {
  first?: z.infer<typeof FirstReply>;
  second?: z.infer<typeof SecondReply>;
}

const OUTCOME_OF = { shown: "success", contradicted: "failure", not_shown: "unclear" } as const;

function rule(candidate: Candidate, { first, second }: Passes): Ruling {
  if (!first || !second) return { leftOut: "the model gave no valid answer" };
  const { outcome } = first;
  if (outcome !== OUTCOME_OF[second.verdict]) return { leftOut: "the two passes disagree" };
  if (!first.names_the_object) return { leftOut: "the name is not that of the operation's object" };
  if (outcome === "unclear") return { outcome };
  const evidence = lineAt(candidate.output, first.evidence_line);
  const code = codeOf(candidate);
  const codeAgrees = code !== undefined && (code === 0) === (outcome === "success");
  if (evidence !== undefined || (first.evidence_line === 0 && codeAgrees)) return { outcome, evidence };
  return { leftOut: "the model points to no line of the output" };
}

/** Asks each question once. After an outage or Ctrl-C it asks no more, and those under way are still recorded. */
class Interview {
  stopped: string | undefined;
  private warned = false;

  constructor(
    private readonly client: ModelClient,
    private readonly journal: LabelJournal,
    private readonly options: ModelLabelling,
  ) {}

  async ask<T>(id: string, pass: number, request: ModelRequest<T>): Promise<T | undefined> {
    const question = sha256(JSON.stringify([this.client.name, request.system, request.user]));
    const answer = this.journal.find(question) ?? (await this.send({ question, id, pass }, request));
    if (answer?.error !== undefined && !this.warned) {
      this.warned = true;
      this.options.onWarning?.(
        `No valid answer for ${id}: ${oneLine(answer.error, 200)}. The journal lists any others.`,
      );
    }
    return request.schema.safeParse(answer?.reply).data;
  }

  private async send<T>(
    about: { question: string; id: string; pass: number },
    request: ModelRequest<T>,
  ): Promise<ReturnType<LabelJournal["find"]>> {
    const { signal } = this.options;
    if (this.stopped !== undefined) return undefined;
    try {
      signal?.throwIfAborted();
      const reply = await this.client.ask({ ...request, signal });
      if (reply.status === "ok") return this.journal.add({ ...about, reply: reply.value });
      if (reply.status === "error") return this.journal.add({ ...about, error: reply.reason });
      this.stopped = reply.reason;
    } catch (error) {
      this.stopped = "interrupted";
      if (!signal?.aborted) throw error;
    }
    return undefined;
  }
}

async function askAll(
  candidates: readonly Candidate[],
  client: ModelClient,
  options: ModelLabelling,
): Promise<Passes[]> {
  const interview = new Interview(client, await openLabelJournal(options.journal), options);
  const total = candidates.length;
  let done = 0;
  const answers = await pLimit(options.concurrency ?? 1).map(candidates, async (candidate) => {
    const { id } = candidate;
    const first = await interview.ask(id, 1, {
      system: FIRST_PASS,
      user: firstQuestion(candidate),
      schema: FirstReply,
    });
    const blind = { system: SECOND_PASS, user: secondQuestion(candidate), schema: SecondReply };
    const second = first && (await interview.ask(id, 2, blind));
    if (interview.stopped === undefined)
      options.onProgress?.({ stage: "Labelling", done: ++done, total, unit: "candidates" });
    return { first, second };
  });
  if (interview.stopped === undefined) return answers;
  throw new BenchError(
    "incomplete",
    `labelling stopped after ${done} of ${total}: ${oneLine(interview.stopped, 300)}`,
    {
      next: `The answers so far are in ${options.journal}. Run the same command to resume.`,
    },
  );
}

/** Has a model label each candidate twice, the second time with another question and no sight of the first answer. */
export async function labelByModel(
  candidates: readonly Candidate[],
  options: ModelLabelling,
): Promise<{ rulings: Ruling[]; agreement: Agreement }> {
  const client = connectModel(options.model, options.modelOptions);
  await mkdir(dirname(options.journal), { recursive: true });
  const answers = await withLock(`${options.journal}.lock`, () => askAll(candidates, client, options));
  const pairs = answers.flatMap(({ first, second }): [string, string][] =>
    first && second ? [[first.outcome, OUTCOME_OF[second.verdict]]] : [],
  );
  const rulings = candidates.map((candidate, index) => rule(candidate, answers[index] ?? {}));
  return { rulings, agreement: agreementOf(pairs) };
}
