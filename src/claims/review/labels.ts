import { basename } from "node:path";
import { groupBy } from "../../io/collections.js";
import { columnKey } from "../../io/csv.js";
import { BenchError } from "../../io/errors.js";
import type { Observer } from "../../io/progress.js";
import { listed, counted, oneLine } from "../../io/text.js";
import { sourceWords } from "../evidence.js";
import { cellIn, firstSpellings, readRows, type Row } from "../rows-file.js";
import { LABELS, type LabelSet } from "./stored.js";

const NAMES = {
  id: ["id", "claim_id"],
  label: ["label"],
  by: ["by", "labelled_by", "labeller", "labeler"],
  note: ["note", "notes"],
};
const PROBLEMS_SHOWN = 10;

type Label = LabelSet["labels"][number];

/** A claim's id, as a spreadsheet may have left it: in another letter case, as 12.0, or behind the mark that guards a formula. */
function idFinder(ids: readonly string[]): (given: string) => string | undefined {
  const [exact, folded] = [new Set(ids), groupBy(ids, (id) => id.toLowerCase())];
  return (given) => {
    const [only, other] = folded.get(given.replace(/^'|(?<=^\d+)[.,]0+$/g, "").toLowerCase()) ?? [];
    return exact.has(given) ? given : other === undefined ? only : undefined;
  };
}

/** The label in a filled row, or what is wrong with it. An id that the audit does not have stays as it is. */
function labelIn(row: Row, findId: (given: string) => string | undefined): Label | string {
  const [id, word = ""] = [cellIn(row, NAMES.id), cellIn(row, NAMES.label)];
  const label = LABELS.find((name) => name.replaceAll("_", "") === columnKey(word).replaceAll("_", ""));
  if (!label) return `the label "${oneLine(word, 40)}" is not ${listed(LABELS, "or")}`;
  return id === undefined ? "the label has no id" : { id: findId(id) ?? id, label, note: cellIn(row, NAMES.note) };
}

function refuse(file: string, problems: string[]): BenchError {
  const rest = problems.length > PROBLEMS_SHOWN ? [`and ${problems.length - PROBLEMS_SHOWN} more`] : [];
  const list = [...problems.slice(0, PROBLEMS_SHOWN), ...rest].join("\n  ");
  return new BenchError("input", `${counted(problems.length, "row")} cannot be read:\n  ${list}`, {
    place: file,
    next: "Mend them and run the same command again. No label was counted.",
  });
}

/** One set for each labeller in a file. If the file names one labeller, the rows that name none are theirs too. */
export async function readLabels(file: string, ids: readonly string[], observer: Observer): Promise<LabelSet[]> {
  const rows = (await readRows(file, [NAMES.id, NAMES.label], observer)).filter((row) => cellIn(row, NAMES.label));
  if (rows.length === 0)
    throw new BenchError("input", "it holds no labels", { place: file, next: "Each row needs an id and a label." });
  const spelt = firstSpellings();
  const names = [...new Set(rows.flatMap((row) => cellIn(row, NAMES.by) ?? []).map(spelt))];
  const unnamed = (names.length === 1 && names[0]) || `unnamed (${basename(file)})`;
  const findId = idFinder(ids);
  const sets = new Map<string, Map<string, Label>>();
  const problems: string[] = [];
  for (const row of rows) {
    const [by, label] = [spelt(cellIn(row, NAMES.by) ?? unnamed), labelIn(row, findId)];
    const own = sets.get(by) ?? new Map<string, Label>();
    sets.set(by, own);
    if (typeof label === "string") problems.push(`${sourceWords(row.source)}: ${label}`);
    else if ((own.get(label.id) ?? label).label === label.label) own.set(label.id, label);
    else problems.push(`${sourceWords(row.source)}: an earlier row labels ${oneLine(label.id, 60)} differently`);
  }
  if (problems.length > 0) throw refuse(file, problems);
  if (sets.has(unnamed) && names.length !== 1)
    observer.onWarning?.(`${file}: fill in "by", so that the figures can say who made the labels.`);
  return [...sets].map(([by, labels]) => ({ by, labels: [...labels.values()] }));
}

/** One labeller's files are joined where they share no claim. Where they do, they are two passes, and are numbered. */
export function joinSets(sets: readonly LabelSet[]): LabelSet[] {
  const joined: (LabelSet & { name: string })[] = [];
  for (const { by, labels } of sets) {
    const ids = new Set(labels.map(({ id }) => id));
    const passes = joined.filter(({ name }) => name === by);
    const apart = passes.find((pass) => !pass.labels.some(({ id }) => ids.has(id)));
    if (apart) apart.labels = [...apart.labels, ...labels];
    else joined.push({ name: by, by: passes.length === 0 ? by : `${by} (${passes.length + 1})`, labels });
  }
  return joined.map(({ by, labels }) => ({ by, labels }));
}
