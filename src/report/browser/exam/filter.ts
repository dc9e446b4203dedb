import { fieldFilter, type Choice, type Filter } from "../collection.js";
import { spaced } from "../dom.js";
import type { View } from "../view.js";
import type { PageAnswer, PageCase, PageExam } from "./data.js";
import { DATA } from "./words.js";

export function caseTexts({ kind, family, distractors, claim, turns = [], answers }: PageCase): (string | undefined)[] {
  return [
    ...[kind, spaced(kind), family, ...distractors, claim?.text, claim?.context, claim?.agent],
    ...turns.flatMap(({ id, command, lines }) => [id, `$ ${command}`, ...lines]),
    ...answers.flatMap(({ turn, quote, reason }) => [turn, quote, reason]),
  ];
}

function answerFits({ verdict, miss }: PageAnswer, view: View): boolean {
  const outcome = !view.outcome || view.outcome === miss || view.outcome === (miss ? "miss" : "hit");
  return outcome && (!view.verdict || view.verdict === verdict);
}

export function examFilters({ checkers, cases }: PageExam): Filter<PageCase>[] {
  // One answer must fit the checker, the outcome and the verdict together.
  const fits = ({ answers }: PageCase, _: string, view: View): boolean =>
    answers.some((answer, who) => (!view.checker || view.checker === checkers[who]) && answerFits(answer, view));
  const places = Object.entries(DATA.missWords).map(([place, words]): Choice => [place, `miss: ${words}`]);
  const verdictsOf = ({ answers }: PageCase): string[] => answers.map(({ verdict }) => verdict);
  return [
    { name: "checker", label: "Checker", choices: checkers.map((name) => [name, name]), fits },
    { name: "outcome", label: "Outcome", choices: [["hit", "hit"], ["miss", "miss"], ...places], fits },
    fieldFilter(cases, "group", "Truth", ({ group }) => group, spaced),
    { ...fieldFilter(cases, "verdict", "Answer", verdictsOf, spaced), fits },
    fieldFilter(cases, "kind", "Kind", ({ kind }) => kind, spaced),
    fieldFilter(cases, "family", "Family", ({ family }) => family, spaced),
    fieldFilter(cases, "distractor", "Distractor", ({ distractors }) => distractors, spaced),
  ];
}
