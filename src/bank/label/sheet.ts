import { readCsv, type CsvRow } from "../../io/csv.js";
import { toCsv } from "../../io/csv-out.js";
import { BenchError } from "../../io/errors.js";
import { checkFileIsFree, writeWhole, type Overwrite } from "../../io/output.js";
import type { Observer } from "../../io/progress.js";
import { redactSecrets } from "../../io/secrets.js";
import { counted, oneLine } from "../../io/text.js";
import { codeOf, readCandidates, type Candidate } from "../candidate.js";
import { mentionPattern } from "../mentions.js";
import { spellingsOf } from "../names.js";
import { turnText } from "../read.js";
import { Outcome } from "../receipt.js";
import { fitLines, lineAt, numberedOutput } from "./excerpt.js";
import type { Label, Ruling } from "./ruling.js";

const HEADER = ["id", "outcome", "evidence_line", "object", "claim", "family", "exit_code", "command", "output"];
/** Excel holds at most 32,767 characters and 253 line feeds in a cell. */
export const CELL = { lines: 250, characters: 30_000 };
/** `12`, `L12`, `12,0` or `1.2E+01`. Not `1,000`, which means two things. */
const LINE_NUMBER = /^L?(\d+(?:[.,]\d{1,2})?(?:E\+\d+)?)$/i;
const PROBLEMS_SHOWN = 10;

/** Writes the candidates as a CSV for a person to fill in. It suggests no outcome. */
export async function writeLabelSheet(path: string, options: Overwrite & { out: string }): Promise<{ rows: number }> {
  checkFileIsFree(options.out, options, [path]);
  const rows = (await readCandidates(path)).map((candidate) => {
    const { id, objects, claim, family, command, output } = candidate;
    const turn = [fitLines(command.split(/\r?\n/), CELL), numberedOutput(output, CELL)];
    return [id, "", "", objects[0], claim, family, codeOf(candidate), ...turn];
  });
  await writeWhole(options.out, toCsv(HEADER, rows, { bom: true }), options);
  return { rows: rows.length };
}

/** A cell without the spaces that typing adds, or the apostrophe that guards a formula. */
export function typed({ cells }: CsvRow, column: string): string {
  return (cells[column] ?? "").trim().replace(/^'(?=\s*[=+\-@])/, "");
}

/** The label in a filled row, or what is wrong with it. */
function readLabel(row: CsvRow, candidate: Candidate): Label | string {
  const outcome = Outcome.safeParse(typed(row, "outcome").toLowerCase()).data;
  if (!outcome) return `the outcome "${oneLine(typed(row, "outcome"), 40)}" is not success, failure, unclear or empty`;

  const pointer = typed(row, "evidence_line");
  const evidence = lineAt(candidate.output, Number(LINE_NUMBER.exec(pointer)?.[1]?.replace(",", ".")));
  if (pointer !== "" && evidence === undefined) {
    return `the evidence_line "${oneLine(pointer, 40)}" is not the number of a line with text in this output`;
  }

  const claim =
    typed(row, "claim")
      .replace(/\s+/g, " ")
      .replace(/\{object\}/gi, "{object}") || candidate.claim;
  if (!claim.includes("{object}")) return "the claim must hold {object} where the name goes";

  const name = typed(row, "object");
  if (name === "" || name.toLowerCase() === candidate.objects[0]?.toLowerCase()) return { outcome, evidence, claim };
  const text = turnText(candidate);
  if (mentionPattern([name]).test(text)) return { outcome, evidence, claim, objects: spellingsOf(name, text) };
  const proposed = oneLine(candidate.objects[0] ?? "");
  return `the object "${oneLine(name)}" is not in this turn. Empty the cell to keep "${proposed}"`;
}

export function refuse(path: string, problems: string[]): BenchError {
  const rest = problems.length > PROBLEMS_SHOWN ? [`and ${problems.length - PROBLEMS_SHOWN} more`] : [];
  const list = [...problems.slice(0, PROBLEMS_SHOWN), ...rest].join("\n  ");
  return new BenchError("input", `${counted(problems.length, "row")} cannot be read:\n  ${list}`, {
    place: path,
    next: "Mend the sheet and run the same command again. No bank was written.",
  });
}

/** Reads a filled sheet, in any order. The command and the output never come from it. */
export async function labelBySheet(
  candidates: readonly Candidate[],
  path: string,
  { onWarning }: Observer,
): Promise<Ruling[]> {
  const { rows } = await readCsv(path, { required: ["id", "outcome"], onWarning });
  const byId = new Map(candidates.map((candidate) => [candidate.id, candidate]));
  const labels = new Map<string, Label>();
  const problems: string[] = [];
  for (const row of rows.filter((filled) => typed(filled, "outcome") !== "")) {
    const id = typed(row, "id").toLowerCase();
    const candidate = byId.get(id);
    const label = candidate ? readLabel(row, candidate) : "no candidate has this id. Is the sheet from another draw?";
    const place = `${path}:${row.line} (${oneLine(id, 40) || "no id"})`;
    if (typeof label === "string") {
      problems.push(`${place}: ${label}`);
      continue;
    }
    const redacted = { ...label, claim: (await redactSecrets(label.claim ?? "")).text };
    const differs = labels.has(id) && JSON.stringify(labels.get(id)) !== JSON.stringify(redacted);
    if (differs) problems.push(`${place}: an earlier row labels the same id differently`);
    else labels.set(id, redacted);
  }
  if (problems.length > 0) throw refuse(path, problems);
  return candidates.map(({ id }) => labels.get(id) ?? { leftOut: "the sheet gives it no outcome" });
}
