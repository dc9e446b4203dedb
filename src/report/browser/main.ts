// The script of an exam report.
import { CaseBrowser } from "./browser.js";
import type { Collection } from "./collection.js";
import { caseArticle } from "./exam/case.js";
import type { PageCase, PageExam } from "./exam/data.js";
import { caseTexts, examFilters } from "./exam/filter.js";
import { caseRow } from "./exam/row.js";
import { DATA } from "./exam/words.js";

function collectionOf(exam: PageExam, root: HTMLElement): Collection<PageCase> {
  return {
    ...{ id: exam.id, noun: "case", root, cases: exam.cases },
    filters: examFilters(exam),
    texts: caseTexts,
    row: (one, view) => caseRow(one, exam, view),
    article: (one) => caseArticle(one, exam),
  };
}

new CaseBrowser(
  [...document.querySelectorAll<HTMLElement>(".browser")].flatMap((root) =>
    DATA.exams.filter(({ id }) => id === root.dataset.exam).map((exam) => collectionOf(exam, root)),
  ),
);
