// A command line as the simple commands that it runs, in order.
import { parse, type Command, type Redirection, type SyntaxNode, type Word, type WordPart } from "unbash";
import { baseName, clip, words } from "../text.js";

export type Joiner = ";" | "&&" | "||" | "|";

/** Where a step's output goes, and how it is run. A group hands these down to its steps. */
interface Setting {
  /** The files that take its standard output and its standard error. */
  out?: string;
  err?: string;
  appends?: boolean;
  /** Its output feeds the next step. */
  piped?: boolean;
  background?: boolean;
  /** It runs inside `$(…)`. */
  captured?: boolean;
  /** It runs in a loop or after `!`, so that the exit code says little about it. */
  indirect?: boolean;
}

export interface Step extends Setting {
  /** What joins it to the step before. */
  joiner: Joiner;
  /** Without its folder, and without wrappers such as `sudo`, `npx` and `python -m`. */
  program: string;
  /** The program as written. */
  path: string;
  args: string[];
  /** Its here-document, or the name of the file that it reads with `<`. */
  input: string;
}

const MAX_COMMAND = 60_000;
const MAX_STEPS = 200;
const MAX_DEPTH = 3;
const WRAPPERS = words(
  "sudo doas env time timeout gtimeout nohup nice exec command stdbuf setsid xargs npx bunx uvx xvfb-run",
);
const RUNS_ANOTHER =
  /^(?:(?:uv|poetry|pipenv|pdm|hatch|conda|coverage) run|(?:bundle|pnpm|npm|yarn|mise) (?:exec|dlx)|(?:python[\d.]*|py) -m)$/;
const WRAPPER_ARGUMENT = /^(?:-|\d+[smh]?$|\{\}$|\w+=)/;

function unwrap(all: string[]): string[] {
  const [first = "", second] = all;
  const name = baseName(first);
  if (name === "command" && second === "-v") return ["which", ...all.slice(2)];
  const length = WRAPPERS.has(name) ? 1 : RUNS_ANOTHER.test(`${name} ${second}`) ? 2 : 0;
  const start = all.findIndex((word, at) => at >= length && !WRAPPER_ARGUMENT.test(word));
  return length === 0 || start < 0 ? all : unwrap(all.slice(start));
}

function redirected(setting: Setting, redirects: readonly Redirection[]): Setting {
  const next = { ...setting };
  for (const redirect of redirects) {
    if (redirect.type !== "Redirect" || redirect.operator.startsWith("<")) continue;
    const { operator, descriptor } = redirect;
    const target = redirect.target?.value ?? "";
    const isError = descriptor?.type === "FileDescriptor" && descriptor.value === 2;
    if (operator === ">&" && /^[\d-]$/.test(target)) next.err = isError ? next.out : next.err;
    else if (isError) next.err = target;
    else
      Object.assign(next, { out: target, appends: operator.endsWith(">>") }, operator.includes("&") && { err: target });
  }
  return next;
}

function inputOf(redirect: Redirection): string {
  if (redirect.type === "HereDoc") return redirect.body.text;
  return redirect.type === "HereString" || redirect.operator === "<" ? (redirect.target?.value ?? "") : "";
}

class Reader {
  readonly steps: Step[] = [];
  private readonly variables = new Map<string, string>();
  private depth = 0;

  script(text: string, joiner: Joiner, setting: Setting): void {
    if (this.depth++ <= MAX_DEPTH) this.list(parse(text).commands, joiner, setting);
    this.depth--;
  }

  private list(nodes: readonly SyntaxNode[], joiner: Joiner, setting: Setting): void {
    nodes.forEach((node, at) => this.node(node, at === 0 ? joiner : ";", setting));
  }

  private node(node: SyntaxNode, joiner: Joiner, setting: Setting): void {
    if (this.steps.length >= MAX_STEPS) return;
    switch (node.type) {
      case "Command":
        return this.command(node, joiner, setting);
      case "Statement":
        return this.node(node.command, joiner, node.background ? { ...setting, background: true } : setting);
      case "AndOr":
        return node.commands.forEach((one, at) => this.node(one, node.operators[at - 1] ?? joiner, setting));
      case "Pipeline": {
        const indirect = setting.indirect || node.prefixes.some(({ type }) => type === "Negation");
        const feeding = { ...setting, indirect, piped: true, out: undefined };
        const last = node.commands.length - 1;
        return node.commands.forEach((one, at) =>
          this.node(one, at === 0 ? joiner : "|", at < last ? feeding : { ...setting, indirect }),
        );
      }
      case "Redirected":
        return this.node(node.command, joiner, redirected(setting, node.redirects));
      case "CompoundList":
        return this.list(node.commands, joiner, setting);
      case "Subshell":
      case "BraceGroup":
        return this.node(node.body, joiner, setting);
      case "If":
        this.node(node.clause, joiner, setting);
        this.node(node.then, "&&", { ...setting, indirect: true });
        return node.else && this.node(node.else, "||", { ...setting, indirect: true });
      case "For":
        this.variables.set(node.name.value, (node.wordlist ?? []).map(({ value }) => value).join(";"));
        return this.node(node.body, joiner, { ...setting, indirect: true });
      case "While":
        return this.list([node.clause, node.body], joiner, { ...setting, indirect: true });
      case "ArithmeticFor":
        return this.node(node.body, joiner, { ...setting, indirect: true });
      case "TestCommand":
        this.steps.push({ ...setting, joiner, program: "[", path: "[", args: [], input: "" });
    }
  }

  private substitutions(parts: readonly WordPart[] = []): void {
    for (const part of parts) {
      if (part.type === "DoubleQuoted") this.substitutions(part.parts);
      else if (part.type === "CommandExpansion" || part.type === "ProcessSubstitution")
        this.list(part.script?.commands ?? [], ";", { captured: true });
    }
  }

  private value(word: Word): string {
    if (!/[$`<]/.test(word.text)) return word.value;
    this.substitutions(word.parts);
    return word.value.replace(/\$\{?(\w+)\}?/g, (whole, name: string) => this.variables.get(name) ?? whole);
  }

  private command(node: Command, joiner: Joiner, outer: Setting): void {
    for (const one of node.prefix) {
      if (one.type !== "Assignment" || one.value.type !== "Word") continue;
      const value = this.value(one.value).slice(0, 300);
      if (!value.includes("$(")) this.variables.set(one.name, value);
    }
    if (!node.name) return;
    const written = [node.name, ...node.args].map((word) => (word.type === "Word" ? this.value(word) : word.text));
    const [path = "", ...args] = unwrap(written);
    const program = baseName(path)
      .toLowerCase()
      .replace(/\.exe$/, "");
    const setting = redirected(outer, node.redirects);
    const input = node.redirects.map(inputOf).join("");
    const flag = /^(?:ba|z|da)?sh$/.test(program) ? args.findIndex((arg) => /^-[a-z]{0,3}c$/.test(arg)) : -1;
    const inner =
      flag >= 0 ? args[flag + 1] : program === "ssh" ? args.findLast((arg) => arg.includes(" ")) : undefined;
    if (inner !== undefined) this.script(inner, joiner, setting);
    else this.steps.push({ ...setting, joiner, program, path, args, input });
  }
}

/** Of a huge command, its start and its end are read. One that is nested too deeply to parse gives the steps so far. */
export function readShell(command: string): Step[] {
  const reader = new Reader();
  try {
    reader.script(clip(command, MAX_COMMAND), ";", {});
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return reader.steps;
}
