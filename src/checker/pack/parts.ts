import { resolve } from "node:path";
import { BenchError } from "../../io/errors.js";
import { oneLine } from "../../io/text.js";
import { PAIR_RULES } from "../pair.js";
import { builtInFiles, listCheckers, WRAPPERS } from "../builtins.js";
import { isFile, realPath } from "../../io/files.js";
import { COMMAND_PART, type CheckerSpec } from "../spec.js";
import { bundleModules, isScript, type Bundle } from "./bundle.js";
import { readCommand, type Program } from "./command.js";
import type { OwnFiles } from "./files.js";

export type Part = { kind: "module"; file: string; builtIn?: string } | { kind: "command"; program: Program };

/** What a checker is made of. A module has one part, or those that its wrapper takes. */
export type Source =
  { kind: "module"; wrapper?: string; parts: Part[]; bundle: Bundle } | { kind: "command" | "batch"; program: Program };

const LISTS_THEM = "`receipt-bench checkers` lists the built-ins.";

function usage(problem: string, next?: string): BenchError {
  return new BenchError("usage", problem, { next });
}

function findModule(given: string, cwd: string): Part {
  const builtIns = builtInFiles();
  const file = builtIns.get(given) ?? realPath(resolve(cwd, given));
  if (!isFile(file)) {
    const names = listCheckers().map(({ name }) => name);
    throw usage(`"${oneLine(given)}" is neither a file nor a built-in checker`, `The built-ins: ${names.join(", ")}.`);
  }
  if (!isScript(file)) {
    const next = `Run any other program as a command, as in --command "python3 ${oneLine(given)}".`;
    throw usage(`${oneLine(given)} is not a JavaScript or TypeScript module`, next);
  }
  return { kind: "module", file, builtIn: [...builtIns].find(([, path]) => path === file)?.[0] };
}

async function readPart(given: string, own: OwnFiles): Promise<Part> {
  if (WRAPPERS.has(given)) throw usage(`${given} cannot be a --part`, "Nest them in a module of your own.");
  if (!given.startsWith(COMMAND_PART)) return findModule(given, own.cwd);
  return { kind: "command", program: await readCommand(given.slice(COMMAND_PART.length), own) };
}

/** The module that the host loads. A command part is null there, and the host starts it. */
function entryModule(parts: Part[], combinator: string | undefined): string {
  const modules = parts.map((part, index) => (part.kind === "module" ? `part${index}` : "null"));
  const imports = parts.map((part, index) =>
    part.kind === "module" ? `import * as part${index} from ${JSON.stringify(part.file)};` : "",
  );
  const wrap = combinator ? `export { ${combinator} as wrap } from "receipt-bench/checker";` : "";
  return [...imports, wrap, `export const parts = [${modules.join(", ")}];`].join("\n");
}

async function readModule(checker: string, spec: CheckerSpec, own: OwnFiles): Promise<Source> {
  const wrapper = WRAPPERS.get(checker);
  const given = wrapper ? (spec.parts ?? []) : [checker];
  if (wrapper && given.length !== wrapper.parts) {
    throw usage(`${checker} takes --part ${wrapper.parts === 1 ? "once" : "twice"}`);
  }
  if (checker === "pair" && !PAIR_RULES.some((rule) => rule === spec.options?.rule)) {
    const given = spec.options?.rule === undefined ? "" : `, and "${oneLine(spec.options.rule)}" is none`;
    throw usage(`pair needs a rule${given}`, `Add --option rule=RULE, with one of: ${PAIR_RULES.join(", ")}.`);
  }
  const parts: Part[] = [];
  for (const part of given) parts.push(await readPart(part, own));
  const modules = parts.filter((part) => part.kind === "module");
  for (const { file } of modules.filter(({ builtIn }) => !builtIn)) own.add(file);
  const builtIns = modules.some(({ builtIn }) => builtIn);
  const bundle = await bundleModules(entryModule(parts, wrapper?.combinator), own, builtIns);
  return { kind: "module", wrapper: wrapper && checker, parts, bundle };
}

export async function readSource(spec: CheckerSpec, own: OwnFiles): Promise<Source> {
  const { checker, command, batch, parts = [] } = spec;
  if ([checker, command, batch].filter((given) => given !== undefined).length !== 1) {
    const next = spec.model ? "The built-in that asks a model is --checker reader." : LISTS_THEM;
    throw usage("give exactly one of --checker, --command and --batch", next);
  }
  if (parts.length > 0 && !WRAPPERS.has(checker ?? "")) throw usage("--part goes with --checker pair or fail-closed");
  if (checker !== undefined) return readModule(checker, spec, own);
  if (command !== undefined) return { kind: "command", program: await readCommand(command, own) };
  if (!["{data}", "{out}"].every((mark) => [batch].flat().join(" ").includes(mark))) {
    throw usage("--batch needs {data} and {out}", 'Write it as --batch "PROGRAM --data {data} --out {out}".');
  }
  return { kind: "batch", program: await readCommand(batch ?? [], own) };
}

export function programsOf(source: Source): Program[] {
  if (source.kind !== "module") return [source.program];
  return source.parts.flatMap((part) => (part.kind === "command" ? [part.program] : []));
}
