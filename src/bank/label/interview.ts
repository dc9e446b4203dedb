import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import pLimit from "p-limit";
import { BenchError } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { withLock } from "../../io/lock.js";
import type { Observer } from "../../io/progress.js";
import { oneLine } from "../../io/text.js";
import { connectModel, type ModelClient, type ModelOptions, type ModelRequest } from "../../model/index.js";
import { openLabelJournal, type LabelJournal } from "./journal.js";

export interface ModelLabelling extends Observer {
  model: string;
  /** Where answers are kept, so that the same call resumes. */
  journal: string;
  concurrency?: number;
  signal?: AbortSignal;
  modelOptions?: ModelOptions;
}

/** Asks each question once. After an outage or Ctrl-C it asks no more, and those under way are still recorded. */
export class Interview {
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

/** Puts each item's questions to the model. If it is stopped, the same call resumes. */
export async function askAboutEach<Item, Answers>(
  items: readonly Item[],
  options: ModelLabelling,
  askAbout: (item: Item, interview: Interview) => Promise<Answers>,
): Promise<Answers[]> {
  const client = connectModel(options.model, options.modelOptions);
  await mkdir(dirname(options.journal), { recursive: true });
  return withLock(`${options.journal}.lock`, async () => {
    const journal = await openLabelJournal(options.journal);
    const interview = new Interview(client, journal, options);
    const total = items.length;
    let done = 0;
    const answers = await pLimit(options.concurrency ?? 1)
      .map(items, async (item) => {
        const given = await askAbout(item, interview);
        if (interview.stopped === undefined)
          options.onProgress?.({ stage: "Labelling", done: ++done, total, unit: "candidates" });
        return given;
      })
      .finally(() => journal.close());
    if (interview.stopped === undefined) return answers;
    throw new BenchError(
      "incomplete",
      `labelling stopped after ${done} of ${total}: ${oneLine(interview.stopped, 300)}`,
      {
        next: `The answers so far are in ${options.journal}. Run the same command to resume.`,
      },
    );
  });
}
