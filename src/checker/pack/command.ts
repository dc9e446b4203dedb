import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { parse } from "shell-quote";
import { BenchError } from "../../io/errors.js";
import { findOnPath, isFile, isFolder, packageFolders, realPath } from "../../io/files.js";
import { isWithin } from "../../io/paths.js";
import { oneLine } from "../../io/text.js";
import { followScriptImports, isScript } from "./compile.js";
import type { OwnFiles } from "./files.js";
import { headOf } from "./off-limits.js";
import { followPythonImports, moduleFiles } from "./python.js";
import { describeRuntime, isRuntimeName, PYTHON, SHELL, type Runtime } from "./runtime.js";

/** A piece of a command's word: plain text, one of the checker's files, or an installed program. */
export type Piece = string | { file: string } | { runtime: Runtime; name: string };

export interface Program {
  words: Piece[][];
  /** Those that it names, and those on its scripts' `#!` lines. */
  runtimes: Runtime[];
  /** The node_modules folders that its scripts would search. */
  packages: string[];
  /** A path in each package that its scripts import. */
  imported: string[];
  /** Words that stand for code or data which is not among its files: an installed tool, or a folder. */
  unhashed: string[];
}

const SYSTEM_PROGRAMS = ["/bin", "/usr/bin"];
/** `#!/usr/bin/env -S python3 -u` or `#!/bin/sh` */
const SHEBANG = /^#![ \t]*(?:\S*\/env[ \t]+(?:-\S+[ \t]+)*)?(\S+)/;

function badCommand(problem: string, next: string): BenchError {
  return new BenchError("usage", `the checker's command ${problem}`, { next });
}

function splitCommand(command: string | string[]): string[] {
  if (typeof command !== "string") return command;
  const escape = process.platform === "win32" ? "^" : "\\";
  return parse(command, (name) => `$${name}`, { escape }).map((word) => {
    if (typeof word === "string") return word;
    if ("pattern" in word) return word.pattern;
    const mark = "op" in word ? word.op : "#";
    throw badCommand(`holds "${mark}", and no shell reads it`, "Quote that word, or put the command in a script.");
  });
}

export function spell(word: Piece[], spelling: (piece: Exclude<Piece, string>) => string): string {
  return word.map((piece) => (typeof piece === "string" ? piece : spelling(piece))).join("");
}

class CommandReader {
  readonly runtimes: Runtime[] = [];
  readonly packages: string[] = [];
  readonly imported: string[] = [];
  readonly unhashed: string[] = [];

  constructor(private readonly own: OwnFiles) {}

  /** The word as an installed program. A path to any other program is one of the checker's own files. */
  async runtime(word: string): Promise<Piece | undefined> {
    const bare = basename(word) === word;
    const path = bare ? findOnPath(word) : resolve(this.own.cwd, word);
    if (path === undefined || !isFile(path)) return undefined;
    const installed = isRuntimeName(basename(path)) || SYSTEM_PROGRAMS.includes(dirname(path));
    // Describing a runtime runs it outside the sandbox, so a stranger's file must never pass for one.
    if (!bare && (!installed || (this.own.confined && !SYSTEM_PROGRAMS.some((bin) => isWithin(path, bin))))) {
      return undefined;
    }
    const runtime = await describeRuntime(path, this.own.confined ? dirname(path) : this.own.cwd);
    this.runtimes.push(runtime);
    if (!installed) {
      this.unhashed.push(word);
      await this.interpreterOf(headOf(path));
    }
    return { runtime, name: basename(word) };
  }

  private async interpreterOf(script: Buffer): Promise<string | undefined> {
    const interpreter = SHEBANG.exec(script.toString("utf8", 0, 300))?.[1];
    if (interpreter && isRuntimeName(basename(interpreter))) await this.runtime(interpreter);
    return interpreter;
  }

  async file(word: string): Promise<Piece | undefined> {
    if (!isFile(resolve(this.own.cwd, word))) return undefined;
    const file = realPath(resolve(this.own.cwd, word));
    const interpreter = await this.interpreterOf(this.own.add(file));
    if (file.endsWith(".py") || PYTHON.test(basename(interpreter ?? ""))) {
      followPythonImports([file], dirname(file), this.own);
    } else if (isScript(file)) {
      const names = await followScriptImports(file, this.own);
      // A stranger's node_modules could be a link to anywhere.
      const folders = packageFolders(dirname(file)).filter((at) => !this.own.confined || realPath(at) === at);
      this.packages.push(...folders);
      this.imported.push(...folders.toReversed().flatMap((folder) => names.map((name) => join(folder, name))));
    }
    return { file };
  }

  async token(text: string): Promise<Piece[]> {
    const whole = (isRuntimeName(basename(text)) ? await this.runtime(text) : undefined) ?? (await this.file(text));
    if (whole) return [whole];
    const [, flag, value = ""] = /^(-[\w-]+=)(.+)$/.exec(text) ?? [];
    return flag ? [flag, (await this.file(value)) ?? value] : [text];
  }

  async argument(word: string, before: string[]): Promise<Piece[]> {
    const [program = "", flag] = [basename(before[0] ?? ""), before.at(-1)];
    if (flag === "-m" && PYTHON.test(program)) {
      const files = moduleFiles(this.own.cwd, `${word}.__main__`);
      if (files.length > 0) this.own.anchor(this.own.cwd);
      else this.unhashed.push(word);
      followPythonImports(files, this.own.cwd, this.own);
    }
    if (before.length === 1 && isRuntimeName(program) && isFolder(resolve(this.own.cwd, word)))
      this.unhashed.push(word);
    if (flag !== "-c" || !SHELL.test(program)) return this.token(word);
    const pieces: Piece[] = [];
    for (const text of word.split(/([\s;|&]+)/)) pieces.push(...(await this.token(text)));
    return pieces;
  }
}

/** Refuses a script that the system would not start, or would hand to a shell. */
function checkRunsAlone(word: string, file: string): void {
  const head = headOf(file).toString("utf8", 0, 300);
  const name = oneLine(word);
  // `env -S` takes the carriage return for a space.
  if (/^#!(?!.* -S).*\r\n/.test(head)) {
    throw badCommand(`starts with "${name}", whose #! line ends in CRLF`, "Save it with Unix line endings.");
  }
  const runtime = file.endsWith(".py") ? "python3" : isScript(file) && "node";
  if (runtime && !head.startsWith("#!")) {
    throw badCommand(`starts with "${name}", which has no #! line`, `Write --command "${runtime} ${name}".`);
  }
}

/** Finds a command's program, and takes in the files that its words name and the local files that those import. */
export async function readCommand(command: string | string[], own: OwnFiles): Promise<Program> {
  const given = splitCommand(command);
  const [first] = given;
  if (!first) throw badCommand("is empty", 'Give a program, as in --command "python3 checker.py".');
  if (/^\w+=/.test(first)) throw badCommand("sets a variable", "Set it in your shell, and pass it with --allow-env.");
  const reader = new CommandReader(own);
  const program = (await reader.runtime(first)) ?? (await reader.file(first));
  if (!program) {
    const where = isAbsolute(first) || basename(first) !== first ? "is no file" : "is not on PATH";
    throw badCommand(`starts with "${oneLine(first)}", which ${where}`, "Check the program's name.");
  }
  if (typeof program !== "string" && "file" in program) checkRunsAlone(first, program.file);
  const words = [[program]];
  for (const [index, word] of given.entries()) {
    if (index > 0) words.push(await reader.argument(word, given.slice(0, index)));
  }
  const { runtimes, packages, imported, unhashed } = reader;
  return { words, runtimes, packages, imported, unhashed };
}
