import { appendFileSync, existsSync } from "node:fs";
import { readFile, truncate } from "node:fs/promises";
import { z } from "zod";
import { explain } from "../../io/errors.js";
import { formatFields, parseJsonLines, Sha256, toJsonLines } from "../../io/json.js";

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
}

/** The answers so far. A last line that a kill tore is dropped, and its question is asked again. */
export async function openLabelJournal(path: string): Promise<LabelJournal> {
  const bytes = existsSync(path) ? await readFile(path) : Buffer.alloc(0);
  const whole = bytes.lastIndexOf(0x0a) + 1;
  const rows = parseJsonLines(bytes.toString("utf8", 0, whole), LabelAnswer, path);
  if (whole < bytes.length) await truncate(path, whole);
  const answers = new Map(rows.map(({ value }) => [value.question, value]));
  return {
    find: (question) => answers.get(question),
    add(fields) {
      const answer: LabelAnswer = { format: "receipt-bench/label-answer", version: 1, ...fields };
      try {
        appendFileSync(path, toJsonLines([answer]));
      } catch (error) {
        throw explain(error, path) ?? error;
      }
      return answer;
    },
  };
}
