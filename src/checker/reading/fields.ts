import type { Sign } from "./codes.js";
import { anyPhrase, oneOf } from "./words.js";

const FIELD =
  /(?<![\w-])["']?([a-z][\w-]{0,30})["']?\s{0,3}(?:=>|[:=])\s{0,20}("[^"]{0,200}"|'[^']{0,200}'|\[ ?\]|\{ ?\}|[[{]|[\w.<>-]{1,40})/g;

function whole(phrases: string): RegExp {
  return new RegExp(`^${oneOf(phrases)}$`);
}

const ERROR_KEY = whole(`
  (?:last_?|has_?|is_?)?err(?:ors?|no|code|msg|or_?(?:code|message|msg))?, exceptions?, fail(?:ed|ures?), rejected,
  timed_?out, conflicts?, refused, missing
`);
const STATE_KEY = /(?:status|state|result|outcome|phase|conclusion|health|active)$/;
const FLAG_KEY = whole(`
  (?:is_?)?(?:ok|success|succeeded|healthy|ready|valid|up|alive|running|active|live), passed, acknowledged, done,
  complete, merged, mergeable, sent, delivered, accepted, created, deleted, removed, uploaded, stored, saved, published,
  posted, public, visible, deployed, applied, installed, restarted, reloaded, verified, committed, match(?:es|ed)?
`);
/** Fields that carry the user's own words, which may be about anything. */
const PROSE_KEY = whole("title, text, subject, body, name, content, summary, label, topic, path, url, file(?:name)?");
const EMPTY = whole(String.raw`, 0, null, nil, <nil>, none, false, no, \[ ?\], \{ ?\}, -`);

/** `refused recipients: {}` */
const EMPTY_LIST = /\b(?:refused|rejected|failed|missing|invalid) [a-z]+[:=] ?(?:none|\{\}|\[\])/g;

const BAD_STATE = anyPhrase(`
  down, red, dead, inactive, stopped, exited, degraded, critical, fatal, backoff, nok, ko, noop, skipped, dropped,
  draft, deferred, held, partial, spam, quarantined, suppressed, discarded, ignored, stale, offline, rolled back,
  blocked, \\w*fail\\w*, err\\w*, un(?!changed|known)[a-z]+, not [a-z ]+, crash\\w*, cancell?ed, expired, maintenance
`);
/** Bad under any key: `"db": "down"`. */
const BAD_VALUE = whole("down, unhealthy, degraded, held, draft, quarantined, suppressed, spam");
const BAD_FLAG_KEY = whole(
  "(?:is_?)?draft, held, hidden, duplicate, skipped, dropped, suppressed, truncated, partial, dirty",
);
const OPEN_STATE = anyPhrase(
  "pending, queued, scheduled, accepted, in progress, processing, starting, waiting, building",
);
const GOOD_STATE = anyPhrase("ok, up, green, pass, active, running, live, ready, healthy, online, serving, success");

function signOfField(key: string, value: string): Sign | undefined {
  if (ERROR_KEY.test(key)) return value === "[" || value === "{" ? undefined : "failure";
  if (BAD_FLAG_KEY.test(key) && value === "true") return "failure";
  if (FLAG_KEY.test(key) && /^(?:true|false|yes|no)$/.test(value)) return /^[ty]/.test(value) ? "success" : "failure";
  if (!STATE_KEY.test(key)) return BAD_VALUE.test(value) ? "failure" : undefined;
  const words = value.replace(/[_-]/g, " ");
  if (BAD_STATE.test(words)) return "failure";
  if (OPEN_STATE.test(words)) return "pending";
  return GOOD_STATE.test(words) ? "success" : undefined;
}

/** What the `key: value` fields of a lower-case line say, and the line without those that only look like trouble. */
export function takeFields(line: string): { signs: Sign[]; rest: string } {
  const signs: Sign[] = [];
  const rest = line
    .replace(EMPTY_LIST, " ")
    .replace(FIELD, (field: string, key: string, written: string, at: number) => {
      const value = written.replace(/^["']|["']$/g, "");
      const isLast = /^\s*(?:$|[,;})\]]|\w+[=:])/.test(line.slice(at + field.length, at + field.length + 30));
      if (ERROR_KEY.test(key) && EMPTY.test(value) && isLast) return " ";
      if (PROSE_KEY.test(key) && value !== written) return " ";
      // "error: …" in prose is left to the phrases, which know a warning from a failure.
      const isProse = ERROR_KEY.test(key) ? !/^["']/.test(field) : value === "no" && !isLast;
      const sign = isProse ? undefined : signOfField(key, value);
      if (sign) signs.push(sign);
      return value === written ? field : `${key}: ${value.replaceAll("_", " ")} `;
    });
  return { signs, rest };
}
