import { z } from "zod";
import { BenchError } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { formatFields, parseAs, parseJsonLines, readText } from "../io/json.js";
import { redactSecrets } from "../io/secrets.js";
import { Source } from "../record/index.js";
import { turnText } from "./read.js";
import { Receipt } from "./receipt.js";

/** A receipt that lacks only its outcome. */
export const Candidate = z.object({
  ...formatFields("candidate"),
  ...Receipt.pick({
    family: true,
    command: true,
    output: true,
    exit_code: true,
    objects: true,
    claim: true,
    tool: true,
    run: true,
  }).shape,
  id: z.string().regex(/^r-[0-9a-f]{12}$/, "expected an id as `mine` writes it, such as r-3f2a9c1b7e40"),
  /** The transcript's own word on whether the call succeeded. */
  flag: Source.shape.flag,
  /** The kind of trouble word in its output, if there is one. */
  trouble: z.string().optional(),
  /** The id of its turn in the record. */
  turn: z.string().optional(),
});
export type Candidate = z.infer<typeof Candidate>;

type Text = Pick<Receipt, "command" | "output">;

/** From the content alone. The letter and the hyphen keep a spreadsheet from reading it as a number or a date. */
export function candidateId(turn: Text & { exit_code?: number }): string {
  return `r-${sha256(`${turn.exit_code}\n${turnText(turn)}`).slice(0, 12)}`;
}

export async function redactTurn<T extends Text>(turn: T): Promise<{ turn: T; secrets: number }> {
  const [command, output] = [await redactSecrets(turn.command), await redactSecrets(turn.output)];
  const secrets = command.found.length + output.found.length;
  return { turn: { ...turn, command: command.text, output: output.text }, secrets };
}

/** The exit code, or 0 where the transcript gives none and says that the call succeeded. */
export function codeOf({ exit_code, flag }: Candidate): number | undefined {
  return exit_code ?? (flag === "ok" ? 0 : undefined);
}

/** Reads what `mine` wrote. It redacts again, since the file may have been edited. */
export async function readCandidates(path: string): Promise<Candidate[]> {
  const next = "Give the file that `mine --out` wrote.";
  const candidates = new Map<string, Candidate>();
  for (const { value, line } of parseJsonLines(await readText(path), z.unknown(), path)) {
    const place = `${path}:${line}`;
    const { turn: candidate } = await redactTurn(parseAs(Candidate, value, place, next));
    if (candidates.has(candidate.id)) {
      throw new BenchError("input", `the id ${candidate.id} occurs twice`, { place, next: "Remove one of the rows." });
    }
    candidates.set(candidate.id, { ...candidate, claim: (await redactSecrets(candidate.claim)).text });
  }
  if (candidates.size === 0) throw new BenchError("input", "it holds no candidates", { place: path, next });
  return [...candidates.values()];
}
