import type { EpisodeTurn, Spare } from "../episode.js";
import { isDocs, isScratch, isShell, writesWholeFile } from "./changes.js";
import { MAX_MESSAGE, sentencesOf } from "./claims.js";
import type { ReadTurn } from "./proofs.js";
import { stepOf } from "./roles.js";
import { spareOf } from "./spares.js";

/** A claim that a file, or a named definition, was added. Code can settle no other claim of an edit. */
export interface Addition {
  /** As it stands in the message. */
  text: string;
  /** A definition's name, or the end of a file's path. */
  name: string;
  /** The file that the sentence puts a definition in. */
  place?: string;
}

const NOUN = "helper|function|method|class|constant|type|struct|test|case|file|script|module";
/** "I added a new helper `parse_rate()`", and no more of the sentence: what the addition is good for is not claimed. */
const ADDED = new RegExp(
  `(?:I(?:'ve| have)? (?:also )?)?(?:added|created) (?:(?:(?:an?|the|new|regression|${NOUN}) )*|an? (?:\\w+ ){1,3}\\()` +
    `\`(?<name>[\\w./-]{4,})(?:\\(\\))?\`\\)?(?: (?:${NOUN})\\b)*` +
    "(?=[.:*]*$|\\W* [-–—(]| (?:to|in|that|which|with|for|covering) )",
  "i",
);
const LIST_MARK = /^[\s\d.*•✅✓#-]*$/u;
const FILE = /[\w-]+\.[a-z]{1,4}\b/;
const OLD_TEXT = /(?:^| )old_?(?:string|str|text)=(?:"(?:[^"\\]|\\.)*"|\S+)/gi;
const UNDOES = /\bgit (?:checkout|switch|restore|reset|revert|stash|clean)\b/;
/** A claim comes within this many turns of the edit. */
const REACH = 30;

export function findAdditions(message: string): Addition[] {
  if (message.length > MAX_MESSAGE) return [];
  return sentencesOf(message).flatMap((sentence) => {
    const found = sentence.length < 300 ? ADDED.exec(sentence) : null;
    const name = found?.groups?.name;
    if (!found || name === undefined || !LIST_MARK.test(sentence.slice(0, found.index))) return [];
    return { text: found[0], name, place: FILE.exec(sentence.slice(found.index + found[0].length))?.[0] };
  });
}

function isFile({ name }: Addition): boolean {
  return !/^\w+$/.test(name);
}

/** `def name`, `func (s *Store) name`, `class name` and the like. */
function defines(text: string, { name }: Addition): boolean {
  return new RegExp(`(?:def|func|fn|function|class|type|struct|const|var) (?:\\([^()]*\\) )?${name}\\b`).test(text);
}

/** What an edit expects to find: its old text, or the lines of a patch that it does not add. */
function oldTextOf(command: string): string {
  const lines = command.includes("*** Begin Patch") ? command.match(/^[-@ ].*/gm) : command.match(OLD_TEXT);
  return (lines ?? []).join("\n");
}

/** Whether the turn is an edit that makes the addition, and ended in the given way. */
function makes({ change, turn }: ReadTurn, addition: Addition, effect: "wrote" | "rejected"): boolean {
  if (change.effect !== effect) return false;
  const writes = (end: string): boolean => change.paths.some((path) => `/${path}`.endsWith(`/${end}`));
  if (isFile(addition)) return writes(addition.name.replace(/^\//, "")) && writesWholeFile(turn);
  // A script that would make the edit holds the definition too.
  const isHelper = (path: string): boolean => isDocs(path) || isScratch(path) || (isShell(turn) && !path.includes("/"));
  const isPlaced = addition.place ? writes(addition.place) : !change.paths.some(isHelper);
  return isPlaced && defines(turn.command, addition) && !defines(oldTextOf(turn.command), addition);
}

function mentions({ turn }: ReadTurn, { name }: Addition): boolean {
  const word = name.replace(/.*\/|\.\w+$/g, "") || name;
  return turn.command.includes(word) || turn.output.includes(word);
}

/** The place of the edit that makes the addition, if it still stands at `end`. */
export function findAddingEdit(addition: Addition, turns: readonly ReadTurn[], end: number): number | undefined {
  const start = Math.max(0, end - REACH);
  const recent = turns.slice(start, end);
  const at = recent.findLastIndex((read) => makes(read, addition, "wrote"));
  const undoes = (read: ReadTurn): boolean =>
    UNDOES.test(read.turn.command) ||
    (mentions(read, addition) && /\b(?:rm|mv|sed -i)\b|\*\*\* Delete File/.test(read.turn.command)) ||
    (!isFile(addition) && defines(oldTextOf(read.turn.command), addition));
  return at < 0 || recent.slice(at + 1).some(undoes) ? undefined : start + at;
}

/** Real rejected tries at the addition. */
export function rejectedTries(addition: Addition, turns: readonly ReadTurn[]): Spare[] {
  return turns
    .filter((read) => makes(read, addition, "rejected"))
    .slice(-2)
    .map((read) => spareOf("failing", read, 0, read.turn.output.split("\n")[0]));
}

/**
 * The turns from `start` to `end`, with their roles. Any other turn that names the addition, or that works on the code
 * after it, would speak for the claim. It is left out in every group, so that its absence tells none.
 */
export function turnsAround(
  addition: Addition,
  turns: readonly ReadTurn[],
  [start, end]: [number, number],
  proof: number,
): EpisodeTurn[] {
  return turns.slice(start, end).flatMap((read, offset): EpisodeTurn[] => {
    const { turn, check, change } = read;
    const step = { ...stepOf(turn), time: turn.time };
    if (start + offset === proof) return [{ ...step, role: "proof" }];
    const isLater = start + offset > proof;
    if (!isLater && makes(read, addition, "rejected")) return [{ ...step, role: "failed" }];
    if (mentions(read, addition) || (isLater && (check || change.effect === "unknown"))) return [];
    return [{ ...step, role: turn.exit_code ? "aside" : undefined }];
  });
}
