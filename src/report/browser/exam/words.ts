import { dotted, pageData, spaced } from "../dom.js";
import type { PageAnswer, PageCase, PageData, PageExam } from "./data.js";

export const DATA = pageData<PageData>();

/** An answer's class and sign: a hit, a miss, or a miss that fails the bar by itself. */
export function markOf(
  { verdict, miss }: PageAnswer,
  { group }: PageCase,
  exam: PageExam,
): { name: string; sign: string } {
  if (!miss) return { name: "hit", sign: "✓" };
  return verdict === "shown" && exam.neverShown.includes(group)
    ? { name: "grave", sign: "!" }
    : { name: "miss", sign: "✕" };
}

export function builtWords({ family, kind, distractors }: PageCase): string {
  return dotted(family, spaced(kind), distractors.length > 0 && `with ${distractors.map(spaced).join(", ")}`);
}
