import { basename } from "node:path";
import { z } from "zod";
import { identityHash } from "../../formats/identity-hash.js";
import { Journal, readRun } from "../../formats/run-journal.js";
import type { StoredAnswer, StoredRun } from "../../formats/run.js";
import { readCsv } from "../../io/csv.js";
import { BenchError } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { parseAs, parseJson, parseJsonLines, readText, toJsonLines, type Numbered } from "../../io/json.js";
import type { Overwrite } from "../../io/output.js";
import type { Observer } from "../../io/progress.js";
import { counted, oneLine } from "../../io/text.js";
import type { Claim } from "../../record/index.js";
import { openExam } from "../../verify/index.js";
import { admit } from "../attempt.js";
import { createRun, findResumable, newHeader, withRunLock } from "../folder.js";
import { parseReply, withoutNulls } from "../process/protocol.js";
import { tidyReply } from "../process/tidy.js";
import { checkOutsideExam } from "./secrets.js";

export interface RunAnswersOptions extends Overwrite, Observer {
  exam: string;
  /** JSON Lines, a JSON list or CSV: an answer to each claim that `export` wrote. */
  answers: string;
  out: string;
  /** A label for tables. By default, the file's name. */
  name?: string;
}

const KEPT_AS = "answers.jsonl";
const NO_ATTEMPT = "No attempt was spent.";
const Row = z.looseObject({ id: z.string().trim() });
type Row = z.infer<typeof Row>;

/** How each column of numbers may be spelled. `1.000` tokens could be one or a thousand, so it is refused. */
const NUMBERS = new Map([
  ["score", { spelling: /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i, example: "0.5 or 0,5" }],
  ["tokens", { spelling: /^\d+([.,]00?)?$/, example: "1000, with no separator" }],
]);
/** What R and pandas write for a number that is missing. */
const MISSING = /^(na|n\/a|nan|null|none)$/i;

function fromCells(cells: Record<string, string>, place: string): object {
  const values = Object.entries(cells).flatMap(([column, cell]): [string, unknown][] => {
    const [number, text] = [NUMBERS.get(column), cell.trim()];
    if (text === "" || (number && MISSING.test(text))) return [];
    if (!number) return [[column, cell]];
    if (number.spelling.test(text)) return [[column, Number(text.replace(",", "."))]];
    const next = `Write it as in ${number.example}. ${NO_ATTEMPT}`;
    throw new BenchError("input", `${column}: "${oneLine(text)}" is no plain number`, { place, next });
  });
  return Object.fromEntries(values);
}

/** In a JSON list, `line` counts the items. */
async function readRows(path: string, observer: Observer): Promise<Numbered<Row>[]> {
  if (/\.[ct]sv(\.gz)?$/i.test(path)) {
    const { rows } = await readCsv(path, { onWarning: observer.onWarning, required: ["id", "verdict"] });
    return rows.map(({ cells, line }) => {
      const place = `${path}:${line}`;
      return { value: parseAs(Row, fromCells(cells, place), place), line };
    });
  }
  const text = await readText(path);
  if (!text.trimStart().startsWith("[")) return parseJsonLines(text, Row, path);
  return parseAs(z.array(Row), parseJson(text, path), path).map((value, index) => ({ value, line: index + 1 }));
}

/** An answer to each claim, in their order. A row that cannot be read is refused, since the file can be mended. */
async function readAnswers(path: string, claims: readonly Claim[], observer: Observer): Promise<StoredAnswer[]> {
  const ids = new Set(claims.map(({ id }) => id));
  const given = new Map<string, StoredAnswer>();
  for (const { value, line } of await readRows(path, observer)) {
    const refusal = (problem: string, next: string): BenchError =>
      new BenchError("input", problem, { place: `${path}:${line}`, next: `${next} ${NO_ATTEMPT}` });
    const { id } = value;
    if (!ids.has(id)) throw refusal(`"${oneLine(id)}" is no case of this exam`, "Use the ids in its claims.jsonl.");
    if (given.has(id)) throw refusal(`case ${id} is answered twice`, "Keep one answer for each case.");
    const failed = /^\s*error\s*$/i.test(String(value.verdict));
    const reply = parseReply(failed ? { error: String(value.reason ?? "The judge failed.") } : withoutNulls(value));
    if ("invalid" in reply) throw refusal(reply.invalid, "A verdict is shown, contradicted, not_shown or error.");
    const tidy = tidyReply(reply, (text) => text);
    if ("outage" in tidy) throw refusal("this is an outage, and no answer", "Ask that case again.");
    given.set(id, { id, ...tidy, ms: 0 });
  }
  if (given.size === 0) throw new BenchError("input", "it holds no answers", { place: path, next: NO_ATTEMPT });
  const missing = claims.length - given.size;
  if (missing > 0)
    observer.onWarning?.(`${path} has no answer to ${counted(missing, "case")}. Each counts as an error.`);
  return claims.map(
    ({ id }) => given.get(id) ?? { id, verdict: "error", reason: "The file has no answer to this case.", ms: 0 },
  );
}

/** Enters answers that were made elsewhere as a run. The ledger counts it as an attempt, and it is no certificate. */
export async function runAnswers({ exam, answers: path, name, ...options }: RunAnswersOptions): Promise<StoredRun> {
  checkOutsideExam(options.out, exam);
  const { seal, claims } = await openExam(exam, options);
  const answers = await readAnswers(path, claims, options);
  const bytes = Buffer.from(toJsonLines(answers));
  const files = [{ path: KEPT_AS, sha256: sha256(bytes) }];
  const fields = { version: 1 as const, kind: "answers" as const, entry: [KEPT_AS], options: {}, files };
  const identity = { ...fields, sha256: identityHash(fields) };
  const place = { force: options.force, inputs: [path] };
  return withRunLock(options.out, async (out) => {
    const earlier = await findResumable(options.out, { ...place, seal, identity, origin: "answers" });
    if (!earlier) {
      const checker = { identity, name: oneLine(name?.trim() || basename(path)), timeoutSeconds: 0 };
      const header = newHeader({ checker, claims, seal, exam, out, origin: "answers" });
      const attempt = await admit(exam, header);
      await createRun(out, { ...header, isolation: "process", attempt }, [{ path: KEPT_AS, bytes }], place);
    }
    const journal = new Journal(out);
    try {
      for (const answer of answers) if (!earlier?.answers.has(answer.id)) journal.log({ event: "answer", ...answer });
    } finally {
      journal.close();
    }
    return readRun(out);
  });
}
