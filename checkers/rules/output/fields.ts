// Named values: JSON, `key=value`, `label: 3`, `3 failed`, and the cells of a table under its header.
import { phrases, wordsIn } from "../text.js";
import type { SignKind } from "./sign.js";

export interface Fields {
  signs: SignKind[];
  /** The line without its fields, but with the values of those that hold a message or a state. */
  rest: string;
}

/** More than none of these is bad. */
const BAD =
  phrases(`err(?:ors?|no)?, fail(?:ed|ures?|s|ing)?, unreachable, unresolved, conflicts?, conflicted, rejected, refused, denied,
  problems?, issues?, offen[sc]es?, violations?, missing, lacks?, lacking, remaining, remain, left, still, un(?:pushed|merged|sent|applied|healthy|delivered),
  outgoing, not(?! upgraded), non, invalid, bad, corrupt\\w*, damaged, bounced, deferred, lost, loss, dead, down, mismatch\\w*, differences?, exceptions?, nacks?, pending,
  timed out, sealed, draining, spam, blocked, throttled, quarantined, dry run, unassigned, dropped, expired`);
/** None of these is bad. */
const GOOD =
  phrases(`ok, success\\w*, run, succeeded, pass(?:ed)?, merged, deleted, removed, created, applied, installed, importable, exists?, present,
  found, count, health\\w*, alive, ready, available, up, running, active, live, valid, verified, public, published, posted, sent, delivered,
  accepted, acknowledged, transferred, uploaded, copied, written, stored, saved, inserted, imported, processed, matched, modified,
  updated, changed, changes, affected, added, packed, executed, files?, rows?, records?, entries, items?, messages?, objects?, keys?, bytes, size,
  artifacts?, changesets?, patches, revisions?, packages?, documents?, pages?, blocks?, receivers?, subscribers?, recipients?, workers?, replicas?, integer, bool, result, uptime, visible, initiali[sz]ed, reachable, connected, enabled, done, complete[d]?, migrations?`);
const IDLE = phrases(
  "score, ratio, threshold, limit, seconds?, secs?, ms, minutes?, hours?, days?, times, vulnerabilities, removals?, updates, deletions?, insertions?, warnings?, skipped, ignored, rescued, duplicates?, unmodified, unchanged, retries, last, max, min, total errors, allow\\w*, is, has, can",
);
/** The value of one of these says how things stand. */
const SPEAKS =
  /^(?:\w+ )?(?:status|state|result|outcome|phase|conclusion|health|message|msg|detail|reason|level|severity|error|err|errors|stdout|stderr|output|code|description|action)$/;
const ODD_STATE = phrases(
  "draft, discarded, dropped, held, hidden, spam, quarantined, moderat\\w+, noop, private, unlisted, red, yellow, \\w*_review, unpublished, unapproved, stopping, paused, suspended",
);
const PAIR =
  /(?:"([^"\\]{1,60})"\s*(?::|=>)|([A-Za-z_][\w.-]{0,40})=(?!=)|([A-Za-z][\w -]{0,50}?)(?:\{[^}]*\}|\s?[:=]|(?=\((?:true|false)\))))\s*("[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|\[\s*\]|\{\s*\}|\[(?:\s*"[^"]*",?)+\s*\]|\((?:true|false)\)|[[{]|[^\s,;}\])]+)/g;
/** "Errors 0" */
const SPACED = /^(\s*[A-Za-z]+(?: [A-Za-z]+)?) +(0|true|false|(?<=[a-z]{2}s +)\d+)$/;
const COUNT = /(?<![\w.:/=#+-])(\d+)%? ((?:[a-z()]+ ){0,3}[a-z()]+)/gi;
/** Findings that the tool itself put right. */
const MENDED =
  /\b(\d+) \w+ (?:\(\1 fixed, 0 remaining\)|detected, \1 \w+ corrected)|\b[1-9]\d* (?:fixable .* found|[a-z()]+ (?:were |was )?(?:fixed|repaired|corrected)(?=[.!]?$)|errors? (?:were|was) fixed)/i;
const NOTHING = /^(?:0(?:\.0+)?|false|f|no|null|nil|none|\[\s*\]|\{\s*\}|""|''|-|)$/i;
const SCALAR = /^(?:\d[\d,.]*|true|false|t|f|yes|no|null|nil|none|\[\s*\]|\{\s*\})$/i;

/** What one field says. After a deletion, finding nothing is the good news. */
export function signOfField(key: string, value: string, isDeletion: boolean): SignKind {
  const name = wordsIn(key).join(" ");
  const isNothing = NOTHING.test(value);
  if (IDLE.test(name) && !/fail|errors?$(?<!last error|total errors)/.test(name)) return "none";
  if (/^(?:result|status)$/.test(name) && /^-\d+$/.test(value)) return "trouble";
  if (/^(?:err(?:or)? ?)?code$/.test(name) && /^-?\d+$/.test(value))
    return /^(?:0|2\d\d)$/.test(value) ? "none" : "trouble";
  if (BAD.test(name)) return !isNothing ? "failure" : /^(?:0|\[\s*\])$/.test(value) ? "success" : "none";
  if (!GOOD.test(name) || !SCALAR.test(value) || /^(?:null|nil|none)$/i.test(value)) return "none";
  if (isDeletion && /\b(?:count|found|exists?|present)\b/.test(name) && !/delet|remov/.test(name))
    return isNothing ? "success" : "failure";
  if (/^(?:false|f|no)$/i.test(value)) return /changed|modified|updated|public|enabled/.test(name) ? "zero" : "failure";
  if (isNothing) return /^total|alive|ready|^up$|running|health/.test(name) ? "failure" : "zero";
  return /^(?:true|t|yes)$/i.test(value) ? "success" : "amount";
}

/** "3 documents" counts something done, whatever the things are called. */
function signOfCount(noun: string, number: string, isDeletion: boolean): SignKind {
  const known = signOfField(noun, number, isDeletion);
  if (known !== "none" || IDLE.test(noun) || BAD.test(noun) || !/^[a-z]{3,}(?:[^su]s|\(s\))\)?$/.test(noun))
    return known;
  return number === "0" ? "zero" : "none";
}

export function readFields(text: string, isDeletion: boolean): Fields {
  const signs: SignKind[] = [];
  const line = text
    .replace(/\b0\.0+%/g, "0%")
    .replace(/(?<=: )0 (?=Success|OK)/, "")
    .replace(SPACED, "$1: $2");
  const paired = line.replace(
    PAIR,
    (whole, quoted?: string, assigned?: string, label?: string, raw: string = "", at: number = 0) => {
      const key = quoted ?? assigned ?? label ?? "";
      const value = raw.replace(/^["'(]|["')]$/g, "");
      const isScalar =
        SCALAR.test(value) &&
        !(
          label &&
          /^ [a-z]/i.test(line.slice(at + whole.length)) &&
          !/^ (?:bytes|B)\b/.test(line.slice(at + whole.length))
        );
      if (label !== undefined && !isScalar && !/^["']/.test(raw)) return whole;
      // Not JSON, but a message about a quoted name: "in/a.csv": Failure
      if (quoted !== undefined && !isScalar && /^[A-Za-z]/.test(raw)) return whole;
      if (
        quoted !== undefined &&
        /moderat|approval|review|quarantin/i.test(key) &&
        !NOTHING.test(value) &&
        !/^(?:approved|passed|ok|done|[[{])/.test(value) &&
        /^\w+$/.test(value) &&
        !/^\d/.test(value)
      )
        signs.push("trouble");
      // A quoted text may hold counts of its own: "processed: 0; failed: 1"
      if (/\b(?:failed|errors?|rejected): [1-9]/.test(value)) signs.push("failure");
      if (key === "id" && /^(?:null|nil|none)$/i.test(value) && !/jsonrpc/.test(line)) signs.push("trouble");
      const speaks = SPEAKS.test(wordsIn(key).join(" ")) && !isScalar;
      if (/^\[\s*"/.test(raw) && !IDLE.test(key) && /\b(?:must|required|invalid|cannot|not)\b/.test(raw))
        signs.push("failure");
      if (/^[[{]/.test(raw) && !/[\]}]$/.test(raw)) return BAD.test(key) ? " error: " : ` ${raw}`;
      if (
        /^\w+$/.test(value) &&
        (speaks || quoted !== undefined) &&
        ODD_STATE.test(value) &&
        !/name|title|login|user|type|association/.test(key)
      )
        signs.push("trouble");
      if (
        quoted !== undefined &&
        /^(?:down|fail(?:ed|ing)?|error|unhealthy|critical|out_of_service|degraded|unavailable|unreachable)$/i.test(
          value,
        )
      )
        signs.push("failure");
      if (label !== undefined && !isScalar) return BAD.test(key) || speaks ? whole : " ";
      signs.push(signOfField(key, value, isDeletion));
      return speaks ? ` ${value.replaceAll("_", " ").replaceAll("\\n", " ")}; ` : " ";
    },
  );
  const rest = paired.replace(MENDED, " fixed ").replace(COUNT, (whole, number: string, phrase: string) => {
    const [noun = ""] = phrase.split(/ (?:in|on|at|to|from|for|with|and|of|while|when)\b/);
    const sign =
      /^files and dir/.test(phrase) || (number === "0" && /\bsuccessfully\b.* with 0 /.test(paired) && !BAD.test(noun))
        ? "none"
        : signOfCount(noun, number, isDeletion);
    // In "3 articles, 0 drafts", something was done.
    const isBeside =
      sign === "zero" && signOfField(noun, number, isDeletion) === "none" && /^\D*[1-9]\d* [a-z]{3,}s\b/.test(paired);
    signs.push(isBeside ? "amount" : sign);
    return number !== "0" || (sign === "none" && !IDLE.test(noun)) ? whole : phrase.slice(noun.length);
  });
  return { signs, rest };
}

const RULE = /^[\s+|=─┼┌┐└┘├┤┬┴-]+$/;

function cellsOf(line: string): string[] {
  const bare = line.trim();
  return (/[|│]/.test(bare) ? bare.replace(/^[|│]|[|│]$/g, "").split(/[|│]/) : bare.split(/\t|\s{2,}/)).map((cell) =>
    cell.trim(),
  );
}

/** A table's rows as `"header": "cell"` pairs, by the row's place. Its header and rules say nothing. */
export function readTables(lines: string[]): Map<number, string> {
  const rows = new Map<number, string>();
  let header: string[] = [];
  lines.forEach((line, at) => {
    if (RULE.test(line) || line.length > 400) return;
    const cells = cellsOf(line);
    // A table of keys and values is read a row at a time.
    if (/^key\W+value$/i.test(line.trim())) return void rows.set(at, "");
    const isRuled = RULE.test(lines[at + 1] ?? "") && (/[|│]/.test(line) || /^ +\w+$/.test(line));
    const below = cellsOf(lines[at + 1] ?? "");
    const headsNumbers =
      below.length === cells.length &&
      below.some((cell) => /^\d+$/.test(cell)) &&
      cells.every((cell) => /^[A-Z][A-Za-z ]+$/.test(cell));
    const isShouted = cells.length > 2 && (headsNumbers || cells.every((cell) => /^[A-Z][A-Z _()%/-]+$/.test(cell)));
    const isHeader =
      header.length !== cells.length && (isRuled || isShouted) && cells.every((cell) => /^\D*$/.test(cell));
    if (isHeader) header = cells;
    else if (cells.length !== header.length) return void (header = []);
    const pairs = cells.map((cell, place) => `${JSON.stringify(header[place])}: ${JSON.stringify(cell)}`);
    rows.set(at, isHeader ? "" : pairs.join(", "));
  });
  return rows;
}
