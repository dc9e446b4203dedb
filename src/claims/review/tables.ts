import { groupBy } from "../../io/collections.js";
import { percent } from "../../io/table.js";
import { figure } from "../../io/text.js";
import { countCell, estimateWords, rateWords, tableOf, WORDS, type AuditTable, type Cell } from "../audit/cells.js";
import { ANSWERS, VERDICTS, type AnswerName, type Audit } from "../audit/stored.js";
import { LABELS, type CheckerFigures, type LabelName, type Review } from "./stored.js";
import { labelWords } from "./wording.js";

function correctedTable(review: Review): AuditTable {
  const { raw, corrected, not_a_claim } = review;
  const rows = VERDICTS.map((verdict) => {
    const more = corrected[verdict].labels_to_halve;
    return [
      WORDS[verdict],
      estimateWords(corrected[verdict]),
      rateWords(raw[verdict]),
      more === null ? "–" : figure(more),
    ];
  });
  return {
    title: "Corrected rates",
    header: ["Verdict", "Corrected", "Raw", "More labels to halve"],
    rows: [...rows, [WORDS.not_a_claim, estimateWords(not_a_claim), "", ""]],
    note: `From ${labelWords(review)}, with 95% intervals. The three corrected rates are shares of the claims that are claims. A dash: labels alone cannot halve the interval.`,
  };
}

/** Only the audit's own verdicts are on the page of claims, so only their counts lead there. */
function confusionTable(name: string, { confusion }: CheckerFigures, isOwn: boolean): AuditTable {
  const answers = ANSWERS.filter(
    (verdict) => verdict !== "error" || LABELS.some((label) => confusion.error[label] > 0),
  );
  const cell = (verdict: AnswerName, label: LabelName): Cell =>
    isOwn ? countCell(confusion[verdict][label], { verdict, label }) : figure(confusion[verdict][label]);
  return tableOf(
    {
      title: `Verdicts of ${name} (rows) against labels (columns)`,
      header: ["Verdict", ...LABELS.map((label) => WORDS[label])],
      note: "Counts in the sample, which holds rare verdicts out of proportion.",
    },
    answers.map((verdict) => [WORDS[verdict], ...LABELS.map((label) => cell(verdict, label))]),
  );
}

export function checkersTable(checkers: (CheckerFigures & { name: string })[]): AuditTable {
  const rows = checkers.flatMap(({ name, accuracy, precision, recall }) => [
    ...VERDICTS.map((verdict) => [
      name,
      WORDS[verdict],
      estimateWords(precision[verdict]),
      estimateWords(recall[verdict]),
      "",
    ]),
    [name, "All", "", "", estimateWords(accuracy)],
  ]);
  const note = "Weighted to all the audited claims that are claims, with 95% intervals. An error counts as wrong.";
  return {
    title: "Precision and recall",
    header: ["Checker", "Verdict", "Precision", "Recall", "Accuracy"],
    labels: 2,
    rows,
    note,
  };
}

function groupTables({ by_group }: Review): AuditTable[] {
  return [...groupBy(by_group, ({ by }) => by)].map(([by, groups]) => ({
    title: `Corrected rates by ${by}`,
    header: ["Group", ...VERDICTS.map((verdict) => WORDS[verdict]), "Labels"],
    rows: groups.map(({ name, labelled, corrected }) => [
      name,
      ...VERDICTS.map((verdict) => estimateWords(corrected[verdict])),
      figure(labelled),
    ]),
    note: "A group has no rate until each of its verdicts has a label.",
    detail: true,
  }));
}

function agreementTables({ agreement }: Review): AuditTable[] {
  const pairs = agreement.map(({ a, b, n, agreed, kappa }) => [
    a,
    b,
    `${agreed}/${n}`,
    percent(agreed / n),
    kappa?.toFixed(2) ?? "–",
  ]);
  const note = "Cohen's kappa, in the sample as drawn. Where two differ, the one that was given first counts.";
  const differences = agreement.map(({ a, b, disagreements }) =>
    tableOf(
      { title: "Disagreements", header: ["Claim", a, b], labels: 3 },
      disagreements.map((one) => [countCell(1, { case: one.id }, one.id), WORDS[one.a], WORDS[one.b]]),
    ),
  );
  return [
    { title: "Agreement", header: ["First", "Second", "Agreed", "Share", "Kappa"], labels: 2, rows: pairs, note },
    ...differences,
  ];
}

export function reviewTables({ checker: { name } }: Audit, review: Review): AuditTable[] {
  const checkers = [{ ...review, name }, ...review.others];
  return [
    correctedTable(review),
    ...checkers.map((checker, at) => confusionTable(checker.name, checker, at === 0)),
    checkersTable(checkers),
    ...groupTables(review),
    ...agreementTables(review),
  ].filter(({ rows }) => rows.length > 0);
}
