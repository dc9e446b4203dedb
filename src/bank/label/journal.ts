import { existsSync } from "node:fs";
import { z } from "zod";
import { JournalWriter, readJournal } from "../../io/journal.js";
import { formatFields, formatValues, Sha256 } from "../../io/json.js";

export const LabelAnswer = z.object({
  ...formatFields("label-answer"),
  /** A hash of the model's name and the whole prompt. An answer is reused for that very question only. */
  question: Sha256,
  id: z.string(),
  pass: z.int(),
  reply: z.unknown().optional(),
  /** Why there is no reply. */
  error: z.string().optional(),
});
export type LabelAnswer = z.infer<typeof LabelAnswer>;

export interface LabelJournal {
  find(question: string): LabelAnswer | undefined;
  add(answer: Omit<LabelAnswer, "format" | "version">): LabelAnswer;
  close(): void;
}

/** The answers so far. A last line that a kill tore is dropped, and its question is asked again. */
export async function openLabelJournal(path: string): Promise<LabelJournal> {
  const answers = new Map<string, LabelAnswer>();
  if (existsSync(path))
    for await (const { value } of readJournal(path, LabelAnswer)) answers.set(value.question, value);
  const writer = new JournalWriter<LabelAnswer>(path);
  return {
    find: (question) => answers.get(question),
    add(fields) {
      const answer = { ...formatValues("label-answer"), ...fields };
      writer.append(answer);
      return answer;
    },
    close: () => writer.close(),
  };
}
