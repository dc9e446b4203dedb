// The changes to files that a turn asks for: by an editing tool, a patch, a redirection or a script.
import { baseName } from "../text.js";
import { changesInPlace, INTERPRETER } from "./purpose.js";
import type { Step } from "./shell.js";
import type { ToolCall } from "./tools.js";

export interface Edit {
  /** Empty if the turn does not say, as with `git pull`. */
  file: string;
  /** `write` gives a file its whole content. `restore` takes it from version control. */
  how: "write" | "change" | "delete" | "restore";
  added: string;
  removed: string;
  /** The shell step that makes it. */
  step?: Step;
}

/** The text of a file that the agent wrote earlier, if it did. */
export type Written = (file: string) => string | undefined;

const PATCH_HEADER = /^(?:\*\*\* (Add|Update|Delete) File: |\+\+\+ (?:b\/)?)(\S+).*$/gm;
const SCRIPT_WRITES =
  /open\([^\n]{0,200}['"](?:[wa]|r\+)b?['"]|write_text\(|writeFile(?:Sync)?\(|File\.write|file_put_contents|IO\.write|writeLines\(|['"]>['"]|inplace=True|\[open \S+ w\]|File\.write!|Files\.write|\bspit\b|\.spew/;
const QUOTED_PATH = /['"]((?:[\w.~-]*\/)*[\w.-]+\.[a-z]{1,5})['"]|\[open ([\w./-]+)/g;
const PATH = /^[\w./~@*-]*(?:\/[\w.*-]+|\.[a-z]\w*|file)$/i;

function linesMarked(patch: string, mark: string): string {
  return patch
    .split("\n")
    .flatMap((line) => (line.startsWith(mark) && !line.startsWith(`${mark.repeat(3)} `) ? line.slice(1) : []))
    .join("\n");
}

export function editsOfPatch(patch: string): Edit[] {
  const headers = [...patch.matchAll(PATCH_HEADER)];
  return headers.map((header, at) => {
    const body = patch.slice(header.index + header[0].length, headers[at + 1]?.index);
    const how = header[1] === "Add" ? "write" : header[1] === "Delete" ? "delete" : "change";
    const around = linesMarked(body, " ") + linesMarked(body, "@");
    const [added, removed] = [linesMarked(body, "+"), linesMarked(body, "-")];
    return {
      file: header[2] ?? "",
      how,
      added: `${around}\n${added}`.trimStart(),
      removed: `${around}\n${removed}`.trim(),
    };
  });
}

export function editsOfTool({ name, fields }: ToolCall): Edit[] {
  const field = (pattern: RegExp): string =>
    [...fields].flatMap(([key, value]) => (pattern.test(key) ? value : [])).join("\n");
  const patched = editsOfPatch(field(/^(?:input|patch|patchtext|diff)$/));
  if (patched.length > 0) return patched;
  const removed = field(/^(?:old|search|edits)/);
  const isWhole = /write|create/i.test(name + field(/^command$/));
  const how = /delete/i.test(name) ? "delete" : isWhole ? "write" : "change";
  const added = field(/^(?:new|content|filetext|text|code|edits|diff|insert(?!line)|replace(?!all))/);
  return [
    { file: field(/^(?:file|filename|(?:file|notebook|absolute|relative)?path|targetfile)$/), how, added, removed },
  ];
}

function inPlace(step: Step): Edit[] {
  const operands = step.args.filter((arg) => arg !== "" && !/^-\w*$|^--/.test(arg));
  const files = operands.slice(1).filter((arg) => PATH.test(arg));
  const script = operands.filter((arg) => !files.includes(arg)).join("\n");
  const [, , before, after] = /^[\d,$]*s([/|#@,])((?:\\.|(?!\1).)*)\1(.*)$/s.exec(script) ?? [];
  const [removed, added] = [before ?? script, after ?? (/d$/.test(script) ? "" : script)];
  return (files.length > 0 ? files : [""]).map((file) => ({ file, how: "change", added, removed }));
}

/** The code that an interpreter is given: inline, or in a file that the agent wrote. */
export function scriptOf(step: Step, written: Written): string | undefined {
  if (!INTERPRETER.test(step.program)) return step.path.includes("/") ? written(step.path) : undefined;
  const inline = /^php/.test(step.program)
    ? /^-r$/
    : /^py|sh$/.test(step.program)
      ? /^-c$/
      : /^(?:-[a-z]{0,2}[eE]|-p|--eval)$/;
  const flag = step.args.findIndex((arg, at) => inline.test(arg) && !/^[\w~./-]+\.\w+$/.test(step.args[at + 1] ?? ""));
  const file = step.args.includes("--test") ? undefined : step.args.find((arg) => !arg.startsWith("-"));
  return flag >= 0 ? step.args[flag + 1] : file === undefined ? step.input || undefined : written(file);
}

function byScript(script: string): Edit[] {
  if (
    !SCRIPT_WRITES.test(script) ||
    !/[.:]read|readFile|fileinput|file_get_contents|\bfile\(|io\.lines|slurp|\[read |readLines|<\$\w+>/.test(script)
  )
    return [];
  const files = new Set([...script.matchAll(QUOTED_PATH)].map(([, quoted, opened]) => quoted ?? opened ?? ""));
  return [...files].slice(0, 8).map((file) => ({ file, how: "change", added: script, removed: script }));
}

function byGit({ args }: Step, patch: string): Edit[] {
  const [verb = "", ...rest] = args.filter((arg) => !arg.startsWith("-"));
  const files = rest.filter((arg) => PATH.test(arg) && /\.\w+$/.test(arg));
  const each = (how: Edit["how"], list: string[]): Edit[] =>
    list.map((file) => ({ file, how, added: "", removed: "" }));
  if (verb === "apply") return args.some((arg) => /^--(?:check|stat|numstat)$/.test(arg)) ? [] : patchOrUnknown(patch);
  if (verb === "rm") return each("delete", rest);
  if (verb === "mv") return each("change", rest);
  if (/^(?:checkout|restore)$/.test(verb) && !args.includes("--staged"))
    return each("restore", rest[0] === "." ? [""] : files);
  return /^(?:pull|merge|rebase|revert|cherry-pick)$/.test(verb) || args.includes("--hard")
    ? each("restore", [""])
    : [];
}

function patchOrUnknown(patch: string): Edit[] {
  const edits = editsOfPatch(patch);
  return edits.length > 0 ? edits : [{ file: "", how: "change", added: "", removed: "" }];
}

/** `fed` is the step that pipes into this one. */
export function editsOfStep(step: Step, fed: Step | undefined, written: Written): Edit[] {
  const { program, args, input, out } = step;
  const operands = args.filter((arg) => !arg.startsWith("-"));
  const patch = (): string =>
    [input, ...operands].map((one) => (one.includes("\n") ? one : (written(one) ?? ""))).join("\n");
  const target = program === "tee" ? operands[0] : out;
  const source = program === "tee" ? (fed ?? step) : step;
  if (program === "git") return byGit(step, patch());
  if (/^(?:patch|apply_patch)$/.test(program)) return patchOrUnknown(patch());
  if (program === "rm") return operands.map((file) => ({ file, how: "delete", added: "", removed: "" }));
  const executed = program === "find" ? args.indexOf("-exec") : -1;
  if (executed >= 0) {
    const inner = {
      ...step,
      program: args[executed + 1] ?? "",
      args: args.slice(executed + 2).filter((arg) => !/^(?:\{\}|[+;])$/.test(arg)),
    };
    return changesInPlace(inner) ? inPlace(inner) : [];
  }
  // `awk … file > copy && mv copy file` is told by its `mv`, which carries the copy's text.
  if (
    out &&
    /^(?:awk|g?sed|jq)$/.test(program) &&
    /^\/tmp\/|\.(?:tmp|new)$|^t(?:mp)?$/.test(out) &&
    operands.length > 1
  )
    return [{ file: out, how: "write", added: operands.slice(0, -1).join("\n"), removed: "" }];
  if (/^(?:cp|mv)$/.test(program) && operands.length === 2) {
    const [from = "", to = ""] = operands;
    return [
      {
        file: /\.\w+$/.test(to) ? to : `${to}/${baseName(from)}`,
        how: "change",
        added: written(from) ?? from,
        removed: from,
      },
    ];
  }
  if (/^(?:ed|ex|vim?|sd|sponge)$/.test(program))
    return operands
      .filter((arg) => PATH.test(arg))
      .map((file) => ({ file, how: "change", added: [input, ...args].join("\n"), removed: input }));
  if (changesInPlace(step) && program !== "find") return inPlace(step);
  if (target && !target.startsWith("/dev/") && /^(?:cat|echo|printf|tee)$/.test(source.program)) {
    const added = /^(?:cat|tee)$/.test(source.program) ? source.input : source.args.join(" ");
    return [{ file: target, how: step.appends || args.includes("-a") ? "change" : "write", added, removed: "" }];
  }
  return byScript(scriptOf(step, written) ?? "");
}
