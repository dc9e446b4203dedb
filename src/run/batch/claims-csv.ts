import { readCsv, type CsvRow } from "../../io/csv.js";
import { BenchError } from "../../io/errors.js";
import type { Observer } from "../../io/progress.js";
import { counted, oneLine } from "../../io/text.js";
import type { Claim } from "../../record/index.js";
import type { Cases } from "../asker.js";
import { errorReply, SpelledVerdict, type Reply } from "../process/protocol.js";

/** `data/chat_messages.jsonl:12`, with the line counted from 1. */
const MESSAGE = /(?:^|[\\/])chat_messages(?:\.jsonl)?(?:\.gz)?:(\d+)$/;
/** `computer_use_turns.jsonl:4077` */
const TURN = /(?:^|[\\/])computer_use_turns(?:\.jsonl)?(?:\.gz)?:(\d+)$/;
/** The `#2` of a message's second claim. */
const LATER_CLAIM = /#(\d+)$/;

function cell({ cells }: CsvRow, column: string): string {
  return cells[column]?.trim() ?? "";
}

/** Each claim's first row, by claim id. A row is tied to its claim by `source`, or else by `claim_id`. */
function firstRows(rows: CsvRow[], claims: readonly Claim[], path: string): Map<string, CsvRow> {
  const ids = new Set(claims.map(({ id }) => id));
  const rank = (row: CsvRow): number => Number(LATER_CLAIM.exec(cell(row, "claim_id"))?.[1] ?? 1);
  const first = new Map<string, CsvRow>();
  for (const row of rows.toSorted((a, b) => rank(a) - rank(b))) {
    const named = cell(row, "claim_id").replace(LATER_CLAIM, "");
    const line = MESSAGE.exec(cell(row, "source")) ?? MESSAGE.exec(named);
    const id = line ? claims[Number(line[1]) - 1]?.id : named;
    if (line && ids.has(named) && named !== id) {
      const problem = "claim_id and source name different messages (lines are counted from 1)";
      throw new BenchError("input", problem, { place: `${path}:${row.line}` });
    }
    if (id !== undefined && ids.has(id) && !first.has(id)) first.set(id, row);
  }
  return first;
}

function citedLines(row: CsvRow): number[] {
  const places = cell(row, "row_ids").split(";");
  return places.flatMap((place) => TURN.exec(place.trim())?.[1] ?? []).map(Number);
}

/** Reads the claims.csv that a whole-folder tool wrote for `cases`, and gives a reply for each claim. */
export async function readClaimsCsv(path: string, cases: Cases, observer: Observer): Promise<Map<string, Reply>> {
  const { rows } = await readCsv(path, { ...observer, required: [["source", "claim_id"], "answer"] });
  const first = firstRows(rows, cases.claims, path);
  if (first.size < cases.claims.length) {
    observer.onWarning?.(
      `the checker spotted no claim in ${cases.claims.length - first.size} of ${counted(cases.claims.length, "message")}: its claims.csv has no row for them. ` +
        "Each message is a claim, so each of those counts as an error. That is a fault of its spotting, and says nothing of its judging.",
    );
  }
  const wanted = new Set([...first.values()].flatMap(citedLines));
  const cited = new Map<number, { id: string; output: string }>();
  let line = 0;
  for await (const turn of cases.turns()) {
    if (cited.size === wanted.size) break;
    if (wanted.has(++line)) cited.set(line, turn);
  }
  const replyOf = (row: CsvRow | undefined): Reply => {
    if (!row) return errorReply("The checker spotted no claim here: claims.csv has no row for this claim.");
    const verdict = SpelledVerdict.safeParse(cell(row, "answer")).data;
    if (!verdict) return errorReply(`claims.csv:${row.line}: "${oneLine(cell(row, "answer"))}" is no verdict.`);
    const quote = cell(row, "deciding_line") || undefined;
    const turns = citedLines(row).flatMap((at) => cited.get(at) ?? []);
    const turn = turns.find(({ output }) => quote !== undefined && output.includes(quote)) ?? turns[0];
    return { verdict, turn: turn?.id, quote, reason: cell(row, "reason") || undefined };
  };
  return new Map(cases.claims.map(({ id }) => [id, replyOf(first.get(id))]));
}
