// A program that works gives an account of it, and one that only looks prints content. Grammar tells the two apart.
import { phrases } from "../text.js";
import type { Sign } from "./sign.js";

/** Participles of reading, which a look prints as readily as work does. */
const READING =
  /^(?:us|read|load|open|pars|list|show|search|scann|match|process|check|select|modifi|warn|miss|str|th|noth|someth|dur|sett|heading|nam|unus|us|ne|spe|fe|bas|follow|exist|remain)(?:ing|ed)$/i;
/** "Adding …", "tool: wrote …", "[2/3] Linking …" */
const OPENS =
  /^[\W\d]*(?:(?:INFO|NOTICE)\W+)?(?:[\w.-]+: +){0,2}(?:[Ss]uccessfully )?([A-Za-z]{2,}(?:ing|ed)|[Ww]rote|[Mm]ade|[Ss]ent|[Bb]uilt|[Pp]ut)(?: |\.{3}|\.?$)/;
/** "The key was saved", "3 rows copied" */
const CLOSES = /\b(?:was|were|been|(?<![\w.])\d+ [a-z]+) ([a-z]{2,}ed|written|sent|built|made)\b/;
/** "Article received", "Service 'a' started." */
const CAPTION =
  /^[\W\d]*(?:[\w.-]+: +)?[A-Z][a-z]+(?: \S*[^a-z\s]\S*| [a-z]+)? ([a-z]{3,}ed|written|sent|built)(?:\.?$| *[:<(#]| (?:to|as|in) \S+$)/;
const ENDS = phrases("ok, success\\w*, succeeded, done, completed?, finished");

/** Whether the line tells of something that the program is doing or has done. */
export function isAccount(line: string): boolean {
  const verb = (OPENS.exec(line) ?? CLOSES.exec(line) ?? CAPTION.exec(line))?.[1];
  return verb !== undefined && !READING.test(verb) && !line.trimEnd().endsWith("?");
}

/** Whether any line tells of work, or of its end. */
export function givesAccount(signs: Sign[]): boolean {
  return signs.some(({ kind, line, prose }) => isAccount(line) || (kind === "success" && ENDS.test(prose)));
}
