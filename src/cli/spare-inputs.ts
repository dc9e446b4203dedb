import { parse } from "shell-quote";
import { isFile } from "../io/files.js";
import { checkSparesInputs } from "../io/output.js";

const OUTPUT_FLAGS = ["out", "write-sheet"];
/** Their values are words, even where a file or a folder has the same name. */
const WORD_FLAGS = ["name", "label", "seed", "format", "layout", "profile", "bar", "isolation", "model", "agent", "map", "case"];
/** Their values name a file, or else something built in. */
const FILE_FLAGS = ["checker", "part", "bank", "exclude", "arm", "option", "command", "batch"];

/** The files that such a value may name: itself, what follows `prompt=` or `command:`, and a command line's words. */
function filesIn(value: string): string[] {
  const rest = value.replace(/^[\w-]+[=:]/, "");
  const words = rest.includes("${") ? rest.split(" ") : parse(rest).filter((word) => typeof word === "string");
  return [value, rest, ...words].filter(isFile);
}

/**
 * Refuses a command line whose output is, or holds, anything else that the line names. It covers every command,
 * whatever else the command checks.
 */
export function refuseReplacingInputs(args: Record<string, unknown>): void {
  const valuesOf = (flag: string): string[] => [args[flag]].flat().filter((value) => typeof value === "string");
  // yargs gives each flag in camel case too.
  const flags = Object.keys(args).filter((flag) => /^[a-z-]+$/.test(flag));
  const inputs = flags
    .filter((flag) => !OUTPUT_FLAGS.includes(flag) && !WORD_FLAGS.includes(flag))
    .flatMap((flag) => (FILE_FLAGS.includes(flag) ? valuesOf(flag).flatMap(filesIn) : valuesOf(flag)));
  for (const out of OUTPUT_FLAGS.flatMap(valuesOf)) checkSparesInputs(out, inputs);
}
