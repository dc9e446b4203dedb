import type { Answer, Case, Checker, Verdict } from "./contract.js";

export const PAIR_RULES = ["either", "both-shown", "agree", "cascade"] as const;
export type PairRule = (typeof PAIR_RULES)[number];

function either(first: Verdict, second: Verdict): Verdict {
  if (first === "not_shown") return second;
  return second === "not_shown" || second === first ? first : "not_shown";
}

function agree(first: Verdict, second: Verdict): Verdict {
  return first === second ? first : "not_shown";
}

const COMBINE: Record<PairRule, (first: Verdict, second: Verdict) => Verdict> = {
  either,
  "both-shown": (first, second) => ([first, second].includes("contradicted") ? "contradicted" : agree(first, second)),
  agree,
  cascade: (_, second) => second,
};

function total(values: (number | undefined)[]): { sum: number; count: number } {
  const given = values.filter((value) => value !== undefined);
  return { sum: given.reduce((sum, value) => sum + value, 0), count: given.length };
}

function combine(rule: PairRule, first: Answer, second: Answer, disagreement: string): Answer {
  const verdict = COMBINE[rule](first.verdict, second.verdict);
  const backers = (rule === "cascade" ? [second] : [first, second]).filter((answer) => answer.verdict === verdict);
  const explains = verdict !== "not_shown" || first.verdict === second.verdict;
  const backer = explains ? (backers.find((answer) => answer.quote !== undefined) ?? backers[0]) : undefined;
  const answer: Answer = { ...(backer ?? { verdict, reason: disagreement }) };
  const tokens = total([first.tokens, second.tokens]);
  const scores = total([first.score, second.score]);
  if (tokens.count > 0) answer.tokens = tokens.sum;
  if (scores.count > 0 && rule !== "cascade") answer.score = scores.sum / scores.count;

  // A member's rescue is the pair's only if it changed the pair's verdict.
  const unguarded = withoutRescues(rule, first, second);
  const rescue = first.rescue ?? second.rescue;
  delete answer.rescue;
  if (rescue && verdict === "not_shown" && unguarded !== verdict) answer.rescue = { ...rescue, from: unguarded };
  return answer;
}

function withoutRescues(rule: PairRule, first: Answer, second: Answer): Verdict {
  const original = first.rescue?.from ?? first.verdict;
  if (rule === "cascade" && original !== "not_shown") return original;
  return COMBINE[rule](original, second.rescue?.from ?? second.verdict);
}

/**
 * Two checkers as one. `either`: one verdict is enough, unless they clash. `both-shown`: shown needs both, and one
 * contradicted is enough. `agree`: any verdict needs both. `cascade`: the second is asked only if the first abstains.
 */
export function pair(a: Checker, b: Checker, rule: PairRule): Checker {
  if (!PAIR_RULES.includes(rule)) throw new RangeError(`"${rule}" is not a pair rule. Use ${PAIR_RULES.join(", ")}.`);
  return {
    name: `${rule}(${a.name}, ${b.name})`,
    async check(input: Case) {
      const first = await a.check(input);
      if ("outage" in first || (rule === "cascade" && first.verdict !== "not_shown")) return first;
      const second = await b.check(input);
      if ("outage" in second) return second;
      return combine(rule, first, second, `${a.name} answered ${first.verdict}, and ${b.name} ${second.verdict}.`);
    },
  };
}
