import { BenchError } from "../io/errors.js";
import { oneLine } from "../io/text.js";
import { describeCase } from "../score/case-text.js";
import type { CaseDetail } from "../score/details.js";
import type { CaseRow, Erratum, MissPlace } from "../formats/result.js";
import { missPlace } from "../score/tally.js";
import { openResult } from "../verify/result.js";
import { GROUP_WORDS } from "../score/wording.js";

export interface ShownCase
  extends CaseRow, Partial<Pick<CaseDetail, "claim" | "deciding" | "evidence" | "turns" | "answer">> {
  right: boolean;
  miss: MissPlace | null;
  errata: Erratum[];
  /** All of it, as printable text. */
  text: string;
}

function findCase(cases: readonly CaseRow[], wanted: string, dir: string): CaseRow {
  const starting = cases.filter(({ id }) => id.toLowerCase().startsWith(wanted.trim().toLowerCase()));
  const found = cases.find(({ id }) => id === wanted) ?? (starting.length === 1 ? starting[0] : undefined);
  if (found) return found;
  const problem = starting.length > 0 ? `${starting.length} cases start with` : "no case starts with";
  throw new BenchError("input", `${problem} "${oneLine(wanted)}"`, {
    place: dir,
    next: "Its cases.csv lists every id.",
  });
}

/** One case of a result that verifies, by its id or the start of it. */
export async function showCase(dir: string, id: string): Promise<ShownCase> {
  const { score, details } = await openResult(dir);
  if (score.cases.length === 0) {
    const next = "Repeat its `run` command to finish it.";
    throw new BenchError("incomplete", "this run is incomplete, so its cases are withheld", { place: dir, next });
  }
  const row = findCase(score.cases, id, dir);
  const detail = details?.find((candidate) => candidate.id === row.id);
  const errata = score.errata.filter((erratum) => erratum.case === row.id);
  const text = [
    `Case      ${oneLine(row.id)}, as answered by ${oneLine(score.name)}`,
    ...errata.map(
      ({ group, reason }) =>
        `Erratum   ${group ? `truly ${GROUP_WORDS[group].name}` : "dropped"}: ${oneLine(reason, 600)}`,
    ),
    describeCase(row, score.manifest.bar, detail),
    ...(detail ? [] : ["", "This result holds no text of the record."]),
  ].join("\n");
  const miss = missPlace(row, score.manifest.bar) ?? null;
  const { claim, deciding, evidence, turns, answer } = detail ?? {};
  return { ...row, right: miss === null, miss, errata, claim, deciding, evidence, turns, answer, text };
}
