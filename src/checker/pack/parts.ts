import { basename, resolve } from "node:path";
import { BenchError } from "../../io/errors.js";
import { isFile, realPath } from "../../io/files.js";
import { packageFile } from "../../io/package.js";
import { oneLine } from "../../io/text.js";
import { builtInFiles, builtInPath, listCheckers, splitVersion, WRAPPERS } from "../builtins.js";
import { frozenLibrary, frozenVersions, type Library } from "../library.js";
import { PAIR_RULES } from "../pair.js";
import { COMMAND_PART, type CheckerSpec } from "../spec.js";
import { readCommand, spell, type Program } from "./command.js";
import { compileModules, isScript, libraryImport, type CompiledModules } from "./compile.js";
import type { OwnFiles } from "./files.js";

/** A built-in's `version` is there if it is frozen. */
export type CheckerPart =
  | { kind: "built-in"; name: string; path: string; version?: number }
  | { kind: "module"; file: string }
  | { kind: "command"; program: Program };

/** What a checker is made of. A module has one part, or those that its wrapper takes. */
export type CheckerCode =
  | { kind: "module"; wrapper?: string; parts: CheckerPart[]; library: Library; compiled: CompiledModules }
  | { kind: "command" | "batch"; program: Program };

function usage(problem: string, next?: string): BenchError {
  return new BenchError("usage", problem, { next });
}

/** The frozen library that a name such as `rules@1` asks for, or else `usual`. */
async function libraryOf(given: string, usual: Library): Promise<Library> {
  const { name, version } = splitVersion(given);
  if (version === undefined) return usual;
  if (frozenVersions().includes(version)) return frozenLibrary(version);
  const next = `This release has the versions ${frozenVersions().toReversed().join(", ")}. The bare name is the latest.`;
  throw usage(`there is no version ${version} of ${name}`, next);
}

async function readPart(given: string, own: OwnFiles, usual: Library): Promise<CheckerPart> {
  const { name } = splitVersion(given);
  if (WRAPPERS.has(name)) throw usage(`${given} cannot be a --part`, "Nest them in a module of your own.");
  if (given.startsWith(COMMAND_PART)) {
    return { kind: "command", program: await readCommand(given.slice(COMMAND_PART.length), own) };
  }
  const library = await libraryOf(given, usual);
  const path = builtInPath(name, library);
  if (path !== undefined) return { kind: "built-in", name, path, version: library.version };
  const file = realPath(resolve(own.cwd, given));
  if (!isFile(file)) {
    const names = listCheckers().map((checker) => checker.name);
    throw usage(`"${oneLine(given)}" is neither a file nor a built-in checker`, `The built-ins: ${names.join(", ")}.`);
  }
  if (!isScript(file)) {
    const next = `Run any other program as a command, as in --command "python3 ${oneLine(given)}".`;
    throw usage(`${oneLine(given)} is not a JavaScript or TypeScript module`, next);
  }
  const builtIn = builtInFiles().find((candidate) => realPath(packageFile(candidate.path)) === file);
  return builtIn ? readPart(builtIn.name, own, usual) : { kind: "module", file };
}

/** The module that the host loads. A command part is null there, and the host starts it. */
function entryModule(parts: CheckerPart[], combinator: string | undefined, library: Library): string {
  const modules = parts.map((part, index) => (part.kind === "command" ? "null" : `part${index}`));
  const imports = parts.map((part, index) => {
    if (part.kind === "command") return "";
    const from =
      part.kind === "module"
        ? part.file
        : libraryImport(part.path, part.version === library.version ? undefined : part.version);
    return `import * as part${index} from ${JSON.stringify(from)};`;
  });
  const wrap = combinator ? `export { ${combinator} as wrap } from "receipt-bench/checker";` : "";
  return [...imports, wrap, `export const parts = [${modules.join(", ")}];`].join("\n");
}

async function readModule(checker: string, spec: CheckerSpec, own: OwnFiles, usual: Library): Promise<CheckerCode> {
  const { name } = splitVersion(checker);
  const wrapper = WRAPPERS.get(name);
  const given = wrapper ? (spec.parts ?? []) : [checker];
  if (wrapper && given.length !== wrapper.parts) {
    throw usage(`${name} takes --part ${wrapper.parts === 1 ? "once" : "twice"}`);
  }
  if (name === "pair" && !PAIR_RULES.some((rule) => rule === spec.options?.rule)) {
    const wrong = spec.options?.rule === undefined ? "" : `, and "${oneLine(spec.options.rule)}" is none`;
    throw usage(`pair needs a rule${wrong}`, `Add --option rule=RULE, with one of: ${PAIR_RULES.join(", ")}.`);
  }
  const library = await libraryOf(checker, usual);
  const parts: CheckerPart[] = [];
  for (const part of given) parts.push(await readPart(wrapper ? part : name, own, library));
  const compiled = await compileModules(entryModule(parts, wrapper?.combinator, library), own, library);
  return { kind: "module", wrapper: wrapper && name, parts, library, compiled };
}

/** Reads what the spec names. Built-ins and the kit come from `library`, unless their names give a version. */
export async function readCode(spec: CheckerSpec, own: OwnFiles, library: Library): Promise<CheckerCode> {
  const { checker, command, batch, parts = [] } = spec;
  if ([checker, command, batch].filter((given) => given !== undefined).length !== 1) {
    const next = spec.model
      ? "The built-in that asks a model is --checker reader."
      : "`receipt-bench checkers` lists the built-ins.";
    throw usage("give exactly one of --checker, --command and --batch", next);
  }
  if (parts.length > 0 && !WRAPPERS.has(splitVersion(checker ?? "").name)) {
    throw usage("--part goes with --checker pair or fail-closed");
  }
  if (checker !== undefined) return readModule(checker, spec, own, library);
  if (command !== undefined) return { kind: "command", program: await readCommand(command, own) };
  if (!["{data}", "{out}"].every((mark) => [batch].flat().join(" ").includes(mark))) {
    throw usage("--batch needs {data} and {out}", 'Write it as --batch "PROGRAM --data {data} --out {out}".');
  }
  return { kind: "batch", program: await readCommand(batch ?? [], own) };
}

export function programsOf(code: CheckerCode): Program[] {
  if (code.kind !== "module") return [code.program];
  return code.parts.flatMap((part) => (part.kind === "command" ? [part.program] : []));
}

export function partName(part: CheckerPart): string {
  if (part.kind === "built-in") return part.version === undefined ? part.name : `${part.name}@${part.version}`;
  if (part.kind === "module") return basename(part.file).replace(/\.\w+$/, "");
  const { words } = part.program;
  const named = words.find((word) => word.some((piece) => typeof piece !== "string" && "file" in piece)) ?? words[0];
  const pieces = (named ?? []).filter((piece) => typeof piece !== "string").slice(-1);
  return spell(pieces, (piece) => ("file" in piece ? basename(piece.file) : piece.name));
}

/** Such as `rules@1`, `mine.py` or `either(rules, mine)`. */
export function nameOf(code: CheckerCode, rule: string | undefined): string {
  if (code.kind !== "module") return partName({ kind: "command", program: code.program });
  const parts = code.parts.map(partName).join(", ");
  return code.wrapper ? `${code.wrapper === "pair" ? rule : code.wrapper}(${parts})` : parts;
}
