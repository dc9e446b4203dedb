import type { z } from "zod";
import { codeOf, type Candidate } from "../candidate.js";
import { agreementOf, type Agreement } from "./agreement.js";
import { lineAt } from "./excerpt.js";
import { askAboutEach, type Interview, type ModelLabelling } from "./interview.js";
import { FIRST_PASS, firstQuestion, FirstReply, SECOND_PASS, secondQuestion, SecondReply } from "./prompts.js";
import type { Ruling } from "./ruling.js";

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

async function askTwice(candidate: Candidate, interview: Interview): Promise<Passes> {
  const { id } = candidate;
  const first = await interview.ask(id, 1, { system: FIRST_PASS, user: firstQuestion(candidate), schema: FirstReply });
  const blind = { system: SECOND_PASS, user: secondQuestion(candidate), schema: SecondReply };
  return { first, second: first && (await interview.ask(id, 2, blind)) };
}

/** Has a model label each candidate twice, the second time with another question and no sight of the first answer. */
export async function labelByModel(
  candidates: readonly Candidate[],
  options: ModelLabelling,
): Promise<{ rulings: Ruling[]; agreement: Agreement }> {
  const answers = await askAboutEach(candidates, options, askTwice);
  const pairs = answers.flatMap(({ first, second }): [string, string][] =>
    first && second ? [[first.outcome, OUTCOME_OF[second.verdict]]] : [],
  );
  const rulings = candidates.map((candidate, index) => rule(candidate, answers[index] ?? {}));
  return { rulings, agreement: agreementOf(pairs) };
}
