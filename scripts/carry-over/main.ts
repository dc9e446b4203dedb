// Sets each checker's scores in a study beside its accuracy in a reviewed audit. Redacted copies will do, and a bundle.
// npx tsx scripts/carry-over/main.ts STUDY AUDIT OUT
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { countBy, groupBy } from "../../src/io/collections.js";
import { required } from "../../src/io/errors.js";
import { formatValues, toJson } from "../../src/io/json.js";
import { writeFolder } from "../../src/io/output.js";
import { randomStream } from "../../src/io/random.js";
import { markdownTable, percent, percentRange, type Table } from "../../src/io/table.js";
import { checkerFigures, type Reviewed, withLabels } from "../../src/claims/review/figures.js";
import { openAudit } from "../../src/claims/results/verify.js";
import type { AnswerName } from "../../src/claims/audit/stored.js";
import { isRight } from "../../src/score/tally.js";
import { openStudyFolder, type StudyResult } from "../../src/study/index.js";
import { withUnpacked } from "../../src/verify/bundle.js";
import { type Correlation, correlate, type Estimate, type Item, MEASURES } from "./measure.js";
import { scatterSvg } from "./plot.js";

const RESAMPLES = 2000;
const MEASURE_NAMES = [
  ["all", "all cases and claims"],
  ["backed", "true ones only"],
  ["balanced", "true ones and the rest, weighted equally"],
] as const;

/** One exam's cases over all its seeds, with each checker's mark. */
function examItems(results: readonly StudyResult[], identities: readonly string[]): Item[] {
  return [...groupBy(results, ({ score }) => score.seal).values()].flatMap((onSeed) => {
    const scores = identities.map(
      (identity) =>
        required(
          onSeed.find(({ checker }) => checker === identity),
          "result",
        ).score,
    );
    return required(scores[0], "checker").cases.map(({ id, cluster = id, group }) => ({
      cluster,
      weight: 1,
      backed: group === "success",
      right: scores.map(({ cases, manifest }) =>
        isRight(
          required(
            cases.find((row) => row.id === id),
            "case",
          ),
          manifest.bar,
        ),
      ),
    }));
  });
}

/** The sample was drawn by the audit's verdicts, so each label stands for its share of the claims with that verdict. */
function claimItems(claims: readonly Reviewed[], answers: readonly ReadonlyMap<string, AnswerName>[]): Item[] {
  const labelled = claims.filter(({ set }) => set !== undefined);
  const [all, drawn] = [claims, labelled].map((some) => countBy(some, ({ verdict }) => verdict));
  return labelled
    .filter(({ label }) => label !== "not_a_claim")
    .map(({ id, agent, verdict, label }) => ({
      cluster: agent,
      weight: (all?.get(verdict) ?? NaN) / (drawn?.get(verdict) ?? NaN),
      backed: label === "shown",
      right: answers.map((own) => own.get(id) === label),
    }));
}

function correlationTable(correlations: { measure: string; exams: Correlation[] }[]): Table {
  const figure = (value: number | null): string => value?.toFixed(2) ?? "none";
  const cells = ({ rho, interval, interval_over_checkers }: Estimate): string[] => [
    figure(rho),
    ...[interval, interval_over_checkers].map((ends) => ends?.map(figure).join(" to ") ?? "none"),
  ];
  const rows = correlations.flatMap(({ measure, exams }) => {
    const [first, last] = [required(exams[0], "exam"), required(exams.at(-1), "exam")];
    const gain = [measure, `${last.exam} less ${first.exam}`, ...cells(last.gain)];
    return [...exams.map((exam) => [measure, exam.exam, ...cells(exam)]), gain];
  });
  const header = ["Scored on", "Exam", "Spearman's ρ", "95%, these checkers", "95%, checkers resampled"];
  return { title: "Rank correlations", header, labels: 2, rows };
}

const [studyFolder, auditFolder, out] = process.argv.slice(2);
if (!studyFolder || !auditFolder || !out) throw new Error("usage: main.ts STUDY AUDIT OUT");
const study = await withUnpacked(studyFolder, openStudyFolder);
const { audit, claims, draw, labelled } = await openAudit(auditFolder);
if (!draw || !labelled) throw new Error(`${auditFolder} has no labels yet`);

const reviewed = withLabels(claims, draw, labelled.sets);
const answers = new Map(
  [{ sha256: audit.checker.sha256, answers: claims }, ...labelled.others]
    .filter((checker) => draw.ids.every((id) => checker.answers.some((answer) => answer.id === id)))
    .map((checker) => [checker.sha256, new Map(checker.answers.map(({ id, verdict }) => [id, verdict]))]),
);
const checkers = [...new Map(study.results.map(({ checker, score }) => [checker, score.name]))]
  .map(([identity, name]) => {
    const own = answers.get(identity);
    if (!own) throw new Error(`${name} (${identity}) has not answered the sample: use \`review --checker\``);
    return { identity, name, own, real: checkerFigures(reviewed, own) };
  })
  .sort((a, b) => (b.real.accuracy.rate ?? 0) - (a.real.accuracy.rate ?? 0));

const identities = checkers.map(({ identity }) => identity);
const exams = new Map(
  [...groupBy(study.results, ({ exam }) => exam.name)].map(([name, own]) => [name, examItems(own, identities)]),
);
const real = claimItems(
  reviewed,
  checkers.map(({ own }) => own),
);
const correlations = MEASURE_NAMES.map(([key, measure]) => ({
  measure,
  exams: correlate(exams, real, key, RESAMPLES, randomStream("carry-over", key)),
}));

const rows = checkers.map(({ name, identity, real: { accuracy, recall } }, at) => ({
  name,
  identity,
  exams: Object.fromEntries([...exams].map(([exam, items]) => [exam, MEASURES.all(items, at)])),
  accuracy,
  true_claims_shown: recall.shown.rate,
  balanced: MEASURES.balanced(real, at),
}));
const scoreTable: Table = {
  title: "Scores",
  header: ["Checker", ...exams.keys(), "Real claims", "95% interval", "True claims shown", "Weighted equally"],
  rows: rows.map(({ name, exams: scores, accuracy, true_claims_shown: shown, balanced }) => [
    name,
    ...[...Object.values(scores), accuracy.rate ?? NaN].map(percent),
    percentRange(accuracy.interval),
    ...[shown ?? NaN, balanced].map(percent),
  ]),
};
const panels = required(correlations[0], "measure").exams.map(({ exam, rho }) => ({
  title: `${exam}: ρ = ${rho?.toFixed(2) ?? "none"}`,
  points: rows.map((row) => ({
    x: row.exams[exam] ?? NaN,
    y: row.accuracy.rate ?? NaN,
    interval: row.accuracy.interval,
  })),
}));
const sources = {
  plan: study.seal,
  claims_sha256: audit.claims_sha256,
  labels: Object.fromEntries(
    countBy(
      reviewed.filter(({ set }) => set !== undefined),
      ({ label }) => label,
    ),
  ),
  agents: new Set(real.map(({ cluster }) => cluster)).size,
};

await writeFolder(out, { force: true, marker: "scatter.svg", inputs: [studyFolder, auditFolder] }, async (folder) => {
  await writeFile(
    join(folder, "figures.json"),
    toJson({ ...formatValues("carry-over"), ...sources, checkers: rows, correlations }),
  );
  await writeFile(
    join(folder, "tables.md"),
    [scoreTable, correlationTable(correlations)].map((table) => markdownTable(table)).join("\n"),
  );
  await writeFile(
    join(folder, "scatter.svg"),
    scatterSvg(
      rows.map(({ name }) => name),
      panels,
    ),
  );
});
