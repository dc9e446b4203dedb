import type { PageAnswer, PageCase, PageExam } from "./data.js";
import type { View } from "./view.js";

const searchTexts = new WeakMap<PageCase, string>();

function searchText(one: PageCase): string {
  const { id, kind, family, distractors, claim, turns = [], answers } = one;
  const text =
    searchTexts.get(one) ??
    [
      [id, kind, family, ...distractors, claim?.text, claim?.agent],
      turns.flatMap(({ command, lines }) => [command, ...lines]),
      answers.flatMap(({ quote, reason }) => [quote, reason]),
    ]
      .flat()
      .join("\n")
      .toLowerCase();
  searchTexts.set(one, text);
  return text;
}

function answerFits({ verdict, miss }: PageAnswer, view: View): boolean {
  const outcome = !view.outcome || view.outcome === miss || view.outcome === (miss ? "miss" : "hit");
  return outcome && (!view.verdict || view.verdict === verdict);
}

/** The cases that fit. With no checker chosen, it is enough that one checker's answer fits. */
export function filterCases(exam: PageExam, view: View): PageCase[] {
  const words = (view.search ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  return exam.cases.filter(
    (one) =>
      (["group", "kind", "family"] as const).every((field) => !view[field] || view[field] === one[field]) &&
      (!view.distractor || one.distractors.includes(view.distractor)) &&
      one.answers.some(
        (answer, index) => (!view.checker || view.checker === exam.checkers[index]) && answerFits(answer, view),
      ) &&
      words.every((word) => searchText(one).includes(word)),
  );
}
