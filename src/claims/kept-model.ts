import { existsSync } from "node:fs";
import pLimit from "p-limit";
import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { JournalWriter, readJournal } from "../io/journal.js";
import { formatFields, formatValues, Sha256 } from "../io/json.js";
import type { Observer } from "../io/progress.js";
import { counted, oneLine } from "../io/text.js";
import { connectModel, type ModelOptions } from "../model/index.js";

/** `question` commits to the model's name and the whole prompt. */
const Kept = z.object({
  ...formatFields("model-reply"),
  question: Sha256,
  reply: z.unknown().optional(),
  error: z.string().optional(),
});
type Kept = z.infer<typeof Kept>;

export interface ModelJob<Reply> extends Observer {
  model: string;
  settings?: ModelOptions;
  seed?: number;
  system: string;
  schema: z.ZodType<Reply>;
  /** The file in which replies are kept, so that a resumed job pays for none twice. */
  journal: string;
  /** For the progress bar. */
  stage: string;
  concurrency?: number;
  signal?: AbortSignal;
}

/** A model's reply to each prompt, or `undefined` where it gave no usable one. Prompts are sent as they are. */
export async function askEach<Reply>(prompts: readonly string[], job: ModelJob<Reply>): Promise<(Reply | undefined)[]> {
  const { model, system, schema, journal, stage, signal, onProgress, onWarning } = job;
  const kept = new Map<string, Kept>();
  if (existsSync(journal)) for await (const { value } of readJournal(journal, Kept)) kept.set(value.question, value);
  const [client, writer] = [connectModel(model, job.settings), new JournalWriter<Kept>(journal)];
  const questions = prompts.map((user) => ({ user, question: sha256(JSON.stringify([model, system, user])) }));
  const open = new Map(questions.flatMap(({ user, question }) => (kept.has(question) ? [] : [[question, user]])));
  let [done, outage] = [0, ""];
  const ask = async ([question, user]: [string, string]): Promise<void> => {
    if (outage || signal?.aborted) return;
    const reply = await client.ask({ system, user, schema, signal, seed: job.seed }).catch((error: unknown) => {
      if (!signal?.aborted) throw error;
    });
    if (reply?.status === "outage") outage = `${model} could not be asked: ${oneLine(reply.reason, 400)}`;
    if (!reply || reply.status === "outage") return;
    const row = {
      ...formatValues("model-reply"),
      question,
      ...(reply.status === "ok" ? { reply: reply.value } : { error: reply.reason }),
    };
    writer.append(row);
    kept.set(question, row);
    onProgress?.({ stage, done: ++done, total: open.size, unit: "calls" });
  };
  await pLimit(job.concurrency ?? 1)
    .map(open, ask)
    .finally(() => writer.close());
  if (done < open.size) {
    throw new BenchError("incomplete", outage || `stopped while asking ${model}`, {
      next: "The same command resumes it.",
    });
  }
  const errors = questions.flatMap(({ question }) => kept.get(question)?.error ?? []);
  if (errors[0])
    onWarning?.(`${model} gave no usable reply to ${counted(errors.length, "question")} (${oneLine(errors[0], 200)}).`);
  return questions.map(({ question }) => schema.safeParse(kept.get(question)?.reply).data);
}
