// Stage 3: each line of an output is read by its shape, and then by general signs.
import type { Act } from "../acts.js";
import { STAND_IN, type Name } from "../claim/names.js";
import { isDialogue, readCode } from "./codes.js";
import { reportingLines } from "./displayed.js";
import { readFields, readTables } from "./fields.js";
import { BY_WEIGHT, type Sign, type SignKind } from "./sign.js";
import { readTestReport } from "./tests.js";
import * as wording from "./wording.js";

export interface Setting {
  command: string;
  /** The claim's names. A word inside one is no sign. */
  names: Name[];
  act?: Act;
}

const MAX_LINE = 1200;
const FLAG = /(?<=\s)--?[A-Za-z][-\w]*(?:=\S+)?/g;
const PATH =
  /\b[a-z]+:\/\/\S+|(?<![^\s'"`(=[])(?!i\/o)[\w.~@¤-]*(?:\/[\w.@¤+-]+)+\/?|(?<![\w.])[\w¤-]+\.[a-z]{1,4}\b(?!\.\w|\()/gi;

/** A constant at the head of a line is a status, and its words say which: NT_STATUS_DISK_FULL. */
const STATUS_NAME = /^[A-Z]+(?:_[A-Z]+)+(?![\w=])/;
/** "0 files could not be saved" */
const NONE_AT_ALL = /^\s*0 [^\d,;:]*\b(?:fail|not\b|error|ignored|skipped)[^\d,;:]*$/;
/** A database's or a transfer's own way to say that it did nothing. */
const COUNTS_NONE = /^(?:INSERT 0|UPDATE|DELETE|COPY) 0$|^0 bytes (?:sent|written|transferred)/;
/** How a probe words a state that is short of healthy. */
const AILING =
  /\b(?:WARNING|UNKNOWN)\b|\b(?:closed|filtered|left|leaving|draining|maint(?:enance)?|starting|recovering)\b/;

/** A restart whose last word is of stopping has not come back. */
const GOES_DOWN = /\b(?:shut(?:ting)? ?down|stopping)\b/i;

function byWording(prose: string, line: string, act: Act | undefined): SignKind {
  const plain = prose
    .replace(STATUS_NAME, (name) => `${name} ${name.toLowerCase().replaceAll("_", " ")}`)
    .replace(wording.HARMLESS, " ")
    .trim();
  const isAdvice = wording.ADVICE.test(plain) && !/^\W*(?:error|fatal)\b/i.test(plain);
  if (wording.WAIVED.test(plain)) return "none";
  if (/\b(?:attempt|retry) \S* *succeeded$/i.test(plain)) return "success";
  if (wording.FAILURE.test(plain) || wording.FAILURE_MARK.test(plain) || wording.FAILURE_NAME.test(plain))
    return isAdvice
      ? /^hint/.test(plain) || (act?.name === "build" && /^(?:\S+: )?warning: /.test(line))
        ? "none"
        : "warning"
      : "failure";
  if (!isAdvice && (wording.DIAGNOSTIC.test(line) || wording.UNDONE.test(line))) return "failure";
  if (act?.name === "health" && AILING.test(plain)) return "trouble";
  if (
    isAdvice &&
    (/warn/i.test(plain) ? /\bskipp|\balready\b|\bignor|\bnot? /i : /already exists/).test(plain) &&
    line.includes(STAND_IN) &&
    !/^(?:build|fix)$/.test(act?.name ?? "")
  )
    return "warning";
  if (isAdvice && wording.LEFT_UNDONE.test(plain) && act?.name !== "build") return "warning";
  if (wording.PENDING.test(plain) && !(act?.name === "send" && /queued|submitted/i.test(plain))) return "pending";
  const isStopping = act?.name === "restart" && /\b(?:stopped|terminated|exiting)\b/i.test(plain);
  if (!isAdvice && wording.TROUBLE.test(plain)) return isStopping && /\bstarted\b/i.test(plain) ? "success" : "trouble";
  if (/^\W*warn/i.test(plain) && !/success/i.test(plain))
    return /\bwould\b|\bbut\b/.test(plain) && act?.name !== "build" ? "trouble" : "none";
  if (COUNTS_NONE.test(line)) return "failure";
  if (wording.SUCCESS.test(plain) || wording.SUCCESS_MARK.test(line) || wording.ALL_CLEAR.test(prose)) return "success";
  const reported = act?.reported.exec(plain)?.[0];
  return reported === undefined
    ? "none"
    : /(?:ed|en|[nl]t)\b|^\w+(?<!ing) /i.test(reported)
      ? "success"
      : /ing\b/i.test(reported)
        ? "amount"
        : "none";
}

/** A line that only repeats a piece of the command, such as a commit's subject or an echoed statement. */
function withoutQuotes(line: string, command: string): string {
  const piece = line.replace(/^\[[^\]]*\] |^[\s*|>-]+/, "").trim();
  return piece.length > 12 && piece.includes(" ") && command.includes(piece) ? line.replace(piece, "") : line;
}

export function readSigns(output: string[], { command, names, act }: Setting): Sign[] {
  const lines = reportingLines(output);
  const tables = readTables(lines);
  const inDialogue = isDialogue(lines);
  const titles = new Set(
    readTestReport(lines).passes.filter((line) => /^\s*(?:[✓✔√]|ok\s|--- PASS)|(?:\.\.\. ?ok|PASSED)\b/.test(line)),
  );
  return lines.map((line, at) => {
    const shown = withoutQuotes((tables.get(at) ?? line).slice(0, MAX_LINE), command);
    const masked = names.reduce((text, name) => name.mask(text), shown);
    if (/dead\.letter/.test(masked) && act?.name === "send" && !/no such/i.test(masked))
      return { kind: "failure", line, prose: masked };
    const code = readCode(masked, command, inDialogue);
    if (/(?:\bto|folder:|=) ?"?\/dev\/null\b/i.test(masked) && /^(?:send|post|upload|backup)$/.test(act?.name ?? ""))
      return { kind: "failure", line, prose: masked };
    if (act?.name === "restart" && at === lines.length - 1 && GOES_DOWN.test(masked) && !/start/i.test(masked))
      return { kind: "trouble", line, prose: masked };
    if (titles.has(line) && !wording.PENDING.test(masked)) return { kind: "success", line, prose: masked };
    if (NONE_AT_ALL.test(masked)) return { kind: "none", line, prose: "" };
    const fields = readFields(masked.replace(FLAG, " "), act?.name === "delete");
    const prose = fields.rest.replace(PATH, (path) => (path.includes(STAND_IN) ? STAND_IN : " "));
    const worded = byWording(prose, masked.slice(0, 400), act);
    // A status code speaks for its line, unless the words beside it state a failure.
    const kinds = code
      ? [code, ...[worded, ...fields.signs].filter((kind) => kind === "failure")]
      : [worded, ...fields.signs];
    const counted =
      kinds.includes("amount") || kinds.includes("success")
        ? kinds.filter((kind) => kind !== "zero" || !kinds.includes("amount"))
        : kinds;
    return {
      kind: BY_WEIGHT.find((kind) => counted.includes(kind)) ?? "none",
      line,
      prose,
      counts: fields.signs.includes("amount"),
    };
  });
}
