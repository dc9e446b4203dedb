import { anyPattern } from "./words.js";

export type Sign = "success" | "failure" | "pending";

/** Where a lower-case line gives an HTTP status. */
const HTTP = anyPattern([
  /\bhttp(?:\/[\d.]{1,3})?"?[ :=_]{1,3}([1-5]\d\d|000)\b/, // HTTP/1.1 503
  /\b(?:status|code|response|returned|responded|http_?code|status_?code)["']?[ :=[]{1,3}"?([1-5]\d\d|000)\b(?![.,]\d| bytes)/, // status: 404
  /\b(?:get|post|put|patch|delete|head) \S{1,200} (?:-> |=> |- )?([1-5]\d\d)\b(?!\.)/, // POST /items 201
  /(?:^|[\s([])([2-5]\d\d):? \(?(?:ok|created|accepted|no content|moved|found|bad |un[a-z]|forbidden|not |method|conflict|too |internal|service|gateway|payload|request )/, // 404 Not Found
  /^([2-5]\d\d) b?'?[{[]|[a-z]: ([2-5]\d\d)$(?<=(?:check|test|probe|health|reply|page): \d{3})/, // 201 {"id":7}
]);
/** Mail and file servers answer with three digits too: `550 5.1.1 no such user`, `< 226 Transfer complete`. */
const REPLY =
  /^(?:<[-*~ ]{0,3}|reply: b?'|s: )? ?([245][0-5]\d)[ -](?=[245]\.\d\.\d|[a-z<])|\b([245]\d\d)[ -][245]\.\d\.\d/;
const REPLY_LOOKALIKE = /^ ?\d{3}[ -](?:[a-z]+s\b|passed|passing|total|[kmg]i?b\b)/;
const EXIT =
  /(?:\b|_)(?:exit(?:ed)?(?: with)?(?:[ _]?(?:code|status))?|return[ _]?code|rc|retcode)["']?[ :=(]{1,3}(-?\d{1,3})\b/;

/** A mail server says these whatever becomes of the message. */
const GREETINGS = ["220", "221", "230", "235", "354"];

function firstGroup(found: RegExpExecArray | null): string | undefined {
  return found?.slice(1).find((group) => group !== undefined);
}

/** What a three-digit status says. 202 and redirects leave the outcome open. */
export function signOfStatus(status: string): Sign | undefined {
  if (status.startsWith("1") || GREETINGS.includes(status)) return undefined;
  if (status === "202" || status.startsWith("3")) return "pending";
  return status.startsWith("2") ? "success" : "failure";
}

/** The HTTP, SMTP or FTP status in a lower-case line. */
export function findStatus(line: string): string | undefined {
  return firstGroup(HTTP.exec(line)) ?? (REPLY_LOOKALIKE.test(line) ? undefined : firstGroup(REPLY.exec(line)));
}

/** The exit code that a lower-case line reports. */
export function findExitCode(line: string): number | undefined {
  const code = EXIT.exec(line)?.[1];
  return code === undefined ? undefined : Number(code);
}
