import { dotted, element, spaced } from "../dom.js";
import type { View } from "../view.js";
import type { PageCase, PageExam } from "./data.js";
import { builtWords, DATA, markOf } from "./words.js";

function answersCell(one: PageCase, exam: PageExam, chosen: string | undefined): HTMLElement {
  const answers = one.answers
    .map((answer, index) => ({ ...answer, checker: exam.checkers[index] }))
    .filter(({ checker }) => !chosen || checker === chosen);
  const squares = answers.map((answer) => {
    const { name, sign } = markOf(answer, one, exam);
    return element("i", { class: name, title: `${answer.checker}: ${spaced(answer.verdict)}` }, sign);
  });
  const missed = answers.filter(({ miss }) => miss).length;
  const [only] = answers;
  const words =
    only && answers.length === 1
      ? `${spaced(only.verdict)}, ${only.miss ? DATA.missWords[only.miss] : "right"}`
      : `${missed} of ${answers.length} missed`;
  return element(
    "span",
    { class: "answers" },
    element("span", { class: "squares", "aria-hidden": "true" }, ...squares),
    element("small", {}, words),
  );
}

export function caseRow(one: PageCase, exam: PageExam, { checker }: View): HTMLElement[] {
  const about = dotted(one.claim && one.id, builtWords(one), one.erratum && "has an erratum");
  const claim = [element("b", {}, one.claim?.text ?? `Case ${one.id}`), element("small", {}, about)];
  return [
    element("span", { class: "truth" }, spaced(one.group)),
    element("span", { class: "claim" }, ...claim),
    answersCell(one, exam, checker),
  ];
}
