import { groupBy } from "../../io/collections.js";
import { required } from "../../io/errors.js";
import type { StoredAnswer } from "../../formats/run.js";
import type { Claim, RecordReader, Turn } from "../../record/index.js";
import { holdsText } from "../../report/index.js";
import { bareLine, renderLines } from "../../terminal/index.js";
import { evidenceIn, type Evidence } from "../evidence.js";
import { daysOf } from "../windows.js";
import type { Judgement } from "./stored.js";

type Citation = Pick<Judgement, "evidence" | "unfound_quote">;

/** Each line that the turns printed, with the indexes of those that did. */
function indexLines(turns: readonly Turn[]): Map<string, { at: number }[]> {
  const lines = turns.flatMap(({ output }, at) =>
    [...new Set([...renderLines(output, () => true), ...output.split("\n")].map(bareLine))].map((line) => ({
      line,
      at,
    })),
  );
  return groupBy(lines, ({ line }) => line);
}

/** Reads answers against the turns of one day, without going through a whole window for each. */
function citationReader(turns: readonly Turn[]): (answer: StoredAnswer, from: number, to: number) => Citation {
  const byId = new Map(turns.map(({ id }, at) => [id, [{ at }]]));
  const read = new Map<string, Evidence | undefined>();
  let byLine: ReturnType<typeof indexLines> | undefined;
  return (answer, from, to) => {
    const { turn: cited, quote } = answer;
    if (cited === undefined && !quote) return {};
    const candidates =
      cited === undefined ? (byLine ??= indexLines(turns)).get(bareLine(quote ?? "")) : byId.get(cited);
    const at = candidates?.findLast((candidate) => candidate.at >= from && candidate.at < to)?.at ?? -1;
    const [turn, key] = [turns[at], `${at} ${quote}`];
    if (turn && !read.has(key)) read.set(key, evidenceIn(answer, [turn]));
    const found = read.get(key);
    const evidence = found && { ...found, step: at - from + 1 };
    if (!quote || evidence?.line !== undefined) return { evidence };
    const isPart = turn
      ? holdsText(turn, quote)
      : cited === undefined && turns.slice(from, to).some((one) => one.output.includes(quote.trim()));
    return { evidence, unfound_quote: isPart ? "part" : "invented" };
  };
}

/** Each claim's answer, by the claim's id, with what the record bears out of its citation. */
export async function judgementsOf(
  claims: readonly Claim[],
  answers: ReadonlyMap<string, StoredAnswer>,
  record: RecordReader,
): Promise<Map<string, Judgement>> {
  const judgements = new Map<string, Judgement>();
  for await (const day of daysOf(record, claims)) {
    const citationOf = citationReader(day.turns);
    for (const { claim, from, to } of day.claims) {
      const answer = required(answers.get(claim.id), "answer");
      const { verdict, reason, score } = answer;
      judgements.set(claim.id, { verdict, reason, score, ...citationOf(answer, from, to) });
    }
  }
  const cited = claims.flatMap(({ id, agent }) => {
    const evidence = judgements.get(id)?.evidence;
    return evidence ? { id: evidence.turn, agent, time: evidence.time, evidence } : [];
  });
  const sources = await record.sources(cited);
  for (const { id, evidence } of cited) evidence.source = sources.get(id);
  return judgements;
}
