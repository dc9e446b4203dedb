// How the checkers of a reviewed audit treat true claims, by the kind of claim that the labels name.
// npx tsx scripts/measure-review.ts AUDIT LABELS CHECKER...
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { required } from "../src/io/errors.js";
import { readJsonLines } from "../src/io/json.js";
import type { Table } from "../src/io/table.js";
import { markdownTable } from "../src/io/table.js";
import { estimateWords } from "../src/claims/audit/cells.js";
import type { AnswerName } from "../src/claims/audit/stored.js";
import { openAudit } from "../src/claims/results/verify.js";
import { checkerFigures, shareOf, withLabels, type Reviewed } from "../src/claims/review/figures.js";

const Label = z.object({ id: z.string(), kind: z.enum(["check", "edit", "other"]) });
type Kind = z.infer<typeof Label>["kind"];

const MEASURES = [
  "True claims that it shows",
  "… of checks",
  "… of edits",
  "True claims that it contradicts",
  "Its shown claims that are true",
  "Its contradictions that are right, in the sample",
];

/** `answers` are another checker's. The audit's own verdicts are the strata, so they are known for every claim. */
function column(claims: Reviewed[], kinds: Map<string, Kind>, answers?: Map<string, AnswerName>): string[] {
  const ofTrue = (verdict: AnswerName, kind?: Kind): string =>
    estimateWords(
      shareOf(
        claims,
        (label, { id, verdict: own }) =>
          label === "shown" && (!kind || kinds.get(id) === kind) ? (answers?.get(id) ?? own) === verdict : undefined,
        answers ? undefined : (stratum) => (stratum === verdict ? 1 : 0),
      ),
    );
  const { precision, confusion } = checkerFigures(claims, answers);
  const { contradicted: right, shown, not_shown } = confusion.contradicted;
  return [
    ...[ofTrue("shown"), ofTrue("shown", "check"), ofTrue("shown", "edit"), ofTrue("contradicted")],
    ...[estimateWords(precision.shown), `${right} of ${right + shown + not_shown}`],
  ];
}

/** A column for the audit's own checker, and one for each of the `others` that its review has scored. */
export async function measureReview(dir: string, labels: string, others: string[]): Promise<Table> {
  const { audit, claims: audited, draw, labelled } = await openAudit(dir);
  const { sets, others: asked } = required(labelled, "labels");
  const claims = withLabels(audited, required(draw, "draw"), sets);
  const kinds = new Map((await readJsonLines(labels, Label)).map(({ id, kind }) => [id, kind]));
  const answersOf = (checker: string): Map<string, AnswerName> => {
    const { answers } = required(
      asked.find(({ name }) => name === checker),
      checker,
    );
    return new Map(answers.map(({ id, verdict }) => [id, verdict]));
  };
  const columns = [column(claims, kinds), ...others.map((name) => column(claims, kinds, answersOf(name)))];
  return {
    title: "Checkers on real claims, with 95% intervals",
    header: ["Measure", audit.checker.name, ...others],
    rows: MEASURES.map((measure, at) => [measure, ...columns.map((cells) => cells[at] ?? "")]),
  };
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  const [dir = "", labels = "", ...others] = process.argv.slice(2);
  console.log(markdownTable(await measureReview(dir, labels, others)));
}
