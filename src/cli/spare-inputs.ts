import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parse } from "shell-quote";
import { z } from "zod";
import { examFiles } from "../formats/exam-layout.js";
import { defaultKeyPath } from "../formats/key.js";
import { runFiles } from "../formats/result-layout.js";
import { isFile } from "../io/files.js";
import { readJson } from "../io/json.js";
import { checkFileIsFree, checkSparesInputs } from "../io/output.js";

const OUTPUT_FLAGS = ["out", "write-sheet", "markdown", "junit"];
/** Their values are words, even where a file or a folder has the same name. */
const WORD_FLAGS = [
  "name",
  "label",
  "seed",
  "format",
  "layout",
  "profile",
  "bar",
  "isolation",
  "model",
  "agent",
  "map",
  "case",
];
/** Their values name a file, or else something built in. */
const FILE_FLAGS = ["checker", "part", "bank", "exclude", "arm", "option", "command", "batch"];

/** The files that such a value may name: itself, what follows `prompt=` or `command:`, and a command line's words. */
function filesIn(value: string): string[] {
  const rest = value.replace(/^[\w-]+[=:]/, "");
  const words = rest.includes("${") ? rest.split(" ") : parse(rest).filter((word) => typeof word === "string");
  return [value, rest, ...words].filter(isFile);
}

/** What is read along with a path: a result's exam, and an exam's key. */
async function impliedBy(path: string): Promise<string[]> {
  if (isFile(examFiles(path).manifest)) return [defaultKeyPath(path)];
  // The command says what is wrong with a result that cannot be read.
  const header = await readJson(runFiles(path).header, z.object({ exam: z.string() })).catch(() => undefined);
  return header ? [resolve(path, header.exam), defaultKeyPath(resolve(path, header.exam))] : [];
}

/**
 * Refuses a command line whose output is, or holds, anything else that the line names or implies, or would replace a
 * file in one of those. It covers every command, whatever else the command checks.
 */
export async function refuseReplacingInputs(args: Record<string, unknown>): Promise<void> {
  const valuesOf = (flag: string): string[] => [args[flag]].flat().filter((value) => typeof value === "string");
  // yargs gives each flag in camel case too.
  const flags = Object.keys(args).filter((flag) => /^[a-z-]+$/.test(flag));
  const named = flags
    .filter((flag) => !OUTPUT_FLAGS.includes(flag) && !WORD_FLAGS.includes(flag))
    .flatMap((flag) => (FILE_FLAGS.includes(flag) ? valuesOf(flag).flatMap(filesIn) : valuesOf(flag)));
  for (const out of OUTPUT_FLAGS.flatMap(valuesOf).filter((path) => existsSync(path))) {
    const inputs = [...named, ...(await Promise.all(named.map(impliedBy))).flat()];
    checkSparesInputs(out, inputs);
    if (isFile(out)) checkFileIsFree(out, { force: true, inputs });
  }
}
