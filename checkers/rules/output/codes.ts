// Status codes: of HTTP, of mail and file transfer, and of a program that has ended.
import { union } from "../text.js";
import type { SignKind } from "./sign.js";

const REASON =
  "OK|Created|Accepted|No Content|Moved|Found|See Other|Bad|Unauthori|Forbidden|Not |Method|Conflict|Gone|Payload|Request|Too |Unprocess|Locked|Internal|Service|Gateway|Insufficient";
const HTTP = union([
  /\bHTTP(?:\/[\d.]+"?)?:? (?:[Ee]rror |status |code )?(\d{3})\b/, // HTTP/1.1 404
  /\b(?:[Ss]tatus|[Ss]tatus[_ ]?[Cc]ode|http_code|[Cc]ode|[Rr]esponse|reply|returned|smtpstatus)"?(?:\.\.\.|:|=)? ?\[?(\d{3})\b(?![.\d])/, // "status": 500
  /^\s*\[([2-5]\d\d)\]\s+\d+ responses/, // [503] 3 responses
  /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD)(?: \S+)?(?: ->|:)? (\d{3})\b/, // GET /health 200
  new RegExp(`(?<![\\w.:/-])([1-5]\\d\\d):? (?:${REASON})`), // 403 Forbidden
]);
/** A number that stands alone, where the command asked for a status. */
const BARE = /^(?:\D{1,60}[: ])?(\d{3})(?:$| [^\d]| [\d.]+s$)/;
const ASKS_FOR_STATUS = /_code\b|\.status|\.code|statusCode|getcode|->code/;
const REPLY = /(?:^\s*<[-*~ ]* ?|<<< |SERVER: |^\[?S\]?:? |^\[?)([2-5]\d\d)\]?[ -]'?(?=\d\.\d+\.\d|[A-Z][A-Za-z])/;
const SPEAKS_PROTOCOL = /smtp|mail|ftp|swaks|nntp|\bnc\b|telnet/i;
const EXIT =
  /\b(?:exit(?:ed)?(?: with)?(?:[ _]?(?:code|status))?|return(?:ed(?: code)?|[ _]?code)|rc|retval)"?[:= ]{1,3}(\d{1,3})\b(?![.\d]| [a-z]+s\b)/i;

export function httpStatusIn(line: string, command: string): number | undefined {
  const stated = HTTP.exec(line)?.slice(1).find(Boolean);
  const code =
    stated ??
    (ASKS_FOR_STATUS.test(command) || /^\D*(?:smoke|health|probe)/i.test(line) ? BARE.exec(line)?.[1] : undefined);
  return code !== undefined && /^(?:000|[1-5][0-5]\d)$/.test(code) ? Number(code) : undefined;
}

function ofReply(code: number, line: string): SignKind {
  if (code >= 400) return "failure";
  return code === 226 || code === 240 || (code === 250 && /2\.[06]\.0|queued|deliver|accepted|\bid=/i.test(line))
    ? "success"
    : "none";
}

function ofHttp(code: number): SignKind {
  if (code === 0 || code >= 400) return "failure";
  if (code === 202) return "pending";
  return code >= 300 ? "trouble" : code >= 200 ? "success" : "none";
}

/** Whether the lines are a server's numbered replies, one after another. */
export const isDialogue = (lines: string[]): boolean =>
  new Set(lines.flatMap((line) => /^([2-5]\d\d) [A-Za-z]/.exec(line)?.[1] ?? [])).size > 2;

/** What a line's status code says, if it has one. */
export function readCode(line: string, command: string, inDialogue = false): SignKind | undefined {
  const reply =
    inDialogue || /^\s*<|<<< |\d\.\d\.\d/.test(line) || SPEAKS_PROTOCOL.test(command)
      ? REPLY.exec(line)?.[1]
      : undefined;
  if (reply !== undefined && !/^\d+ (?:OK|Created)$/.test(line)) return ofReply(Number(reply), line);
  const status = httpStatusIn(line, command);
  if (status !== undefined) return ofHttp(status);
  const exit = EXIT.exec(line)?.[1];
  return exit === undefined ? undefined : exit === "0" ? "success" : "failure";
}
