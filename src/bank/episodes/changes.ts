import { posix } from "node:path";
import { readShellSteps, type ShellStep } from "../../terminal/index.js";
import type { Step } from "../episode.js";
import { anyOf } from "../operations/operation.js";
import { SCRATCH_NAME } from "./checks.js";

/** What a turn does to the files of the work. */
export type FileChange =
  | { effect: "none" }
  /** It runs something that may do anything. */
  | { effect: "unknown" }
  | { effect: "wrote" | "rejected"; paths: string[] };

/** Tool names such as `Bash`, `exec_command` and `run_terminal_cmd`. */
const SHELL_TOOL = /bash(?!output)|shell|terminal|exec|command|^(?:run|sh|cmd)$/i;
const EDIT_TOOL = /edit|write(?!_stdin)|replace|patch|create/i;
const HARMLESS_TOOL = /read|grep|glob|search|fetch|view|list|^ls$|todo|plan|task(?:create|update)|question|think|lsp/i;

const PATH_ARGUMENT = /(?:^| )(?:file_?path|path)=("[^"]+"|\S+)|^\*\*\* (?:Update|Add|Delete) File: (.+)$/gim;
const APPLIED =
  /has been (?:updated|edited)|created successfully|^Success|successfully (?:modified|replaced|wrote|created)/im;
const REJECTED =
  /not found in file|not been read yet|matches of the string|been modified since|verification failed|No replacement/i;

const DOCS = /\.(?:md|mdx|rst|adoc)$|(?:^|\/)docs?\/.*\.txt$|(?:^|\/)(?:README|CHANGELOG|CHANGES|AUTHORS)[^/]*$/;
const CODE = /\.(?:py|pyx|go|rs|[cm]?[jt]sx?|rb|java|kt|cs|c|cc|cpp|h|php|swift|exs?)$/;
const TEST_FILE = /(?:^|\/)(?:(?:\w+_)?tests?|testing|spec|__tests__)\/|(?:^|\/)test_[^/]*$|[._](?:test|spec)\.\w+$/;
/** Such as apply_fix.py at the top of the project, or anything in repro_app/. */
const MAY_BE_A_HELPER = /^(?:\.\/|\/\w+\/)?(?:[^/]+$|[\w-]*(?:repro|tmp|temp_|demo|debug|issue))/;
const REPLACEMENT = /(?:^| )(?:new|old)_?(?:string|str|text)=("(?:[^"\\]|\\.)*"|\S+)/gi;
const WHOLE_FILE = /^(?:Write|write_file|create_file)\b|\bcommand=create\b|^\*\*\* Add File: |\bcat\b[^>\n]*>(?!>)/m;
const GIT_LOOKS = /^(?:status|diff|log|show|blame|grep|branch|add|commit|push|rev-parse|remote|ls-files|fetch)$/;

export function isShell({ tool }: Pick<Step, "tool">): boolean {
  return tool === undefined || SHELL_TOOL.test(tool);
}

/** Signs of a command that changes files, even beside other work. */
const WRITES = anyOf([
  /(?<![\d&=-])>>?\s*(?!\/dev\/|&)\S|<</, // cat > a.py, python <<EOF
  /\b(?:sed|perl)\b[^|;&\n]{0,200} (?:-[a-z]*i|--in-place)/, // sed -i
  /(?:^|[\s;&|(])(?:patch|apply_patch|tee|mv|cp|rm|touch|gofmt|black|prettier)\s| --(?:fix|write)\b| (?:fmt|format)\b/, // mv a b
  /\bgit (?:apply|am|checkout|switch|restore|reset|revert|stash|merge|rebase|pull|cherry-pick|mv|rm)\b/, // git stash
  /\b(?:apply|patch|fix|update|edit|modify)\w*\.(?:py|js|sh)\b/, // python apply_fix.py
]);

/** A quick test that errs towards yes, for turns by the million. */
export function mayEdit({ tool, command }: Pick<Step, "tool" | "command">): boolean {
  return isShell({ tool }) ? WRITES.test(command) : !HARMLESS_TOOL.test(tool ?? "");
}

export function isDocs(path: string): boolean {
  return DOCS.test(path);
}

/** A file that the agent made for itself, at the top of the project or in /tmp. */
export function isScratch(path: string): boolean {
  return path.startsWith("/tmp/") || (/^(?:\.\/|\/\w+\/)?[^/]+$/.test(path) && SCRATCH_NAME.test(path));
}

/** The files that a step writes, or `undefined` if nobody can tell. */
export function writtenBy({ program, args, target, role }: ShellStep): string[] | undefined {
  const redirected = target === undefined || target.startsWith("/dev/") ? [] : [target];
  if (role !== "work") return program === "tee" ? undefined : redirected;
  if (program === "sed") return args.slice(-1);
  const operands = args.filter((word) => !word.startsWith("-"));
  const harmless =
    (program === "git" && GIT_LOOKS.test(operands[0] ?? "")) ||
    (program === "rm" && operands.every(isScratch)) ||
    ["mkdir", "diff"].includes(program);
  return harmless ? redirected : undefined;
}

function byShell({ command, output, exit_code, status }: Step): FileChange {
  const written = readShellSteps(command).map(writtenBy);
  const paths = written.flatMap((some) => some ?? []);
  if (written.includes(undefined)) return { effect: "unknown" };
  if (paths.length === 0) return { effect: "none" };
  return !exit_code && !status && output.trim() === "" ? { effect: "wrote", paths } : { effect: "unknown" };
}

function byEditTool({ command, output, status }: Step): FileChange {
  const paths = [...command.matchAll(PATH_ARGUMENT)].map(([, named, patched]) =>
    (named ?? patched ?? "").replaceAll('"', ""),
  );
  const opening = output.slice(0, 400);
  if (paths.length === 0) return { effect: "unknown" };
  if (status === "refused" || REJECTED.test(opening)) return { effect: "rejected", paths };
  return !status && APPLIED.test(opening) ? { effect: "wrote", paths } : { effect: "unknown" };
}

/** Whether an edit tool's old and new text differ only in comments and spacing. */
export function onlyRewords({ command }: Step): boolean {
  const [first, second] = [...command.matchAll(REPLACEMENT)].map(([, text = ""]) =>
    text
      .split("\\n")
      .map((line) => line.replace(/(?:\/\/|#).*|\\t|[\s"]/g, ""))
      .join(""),
  );
  return first !== undefined && first === second;
}

/** Such a file may be new, and used by nothing. */
export function writesWholeFile({ command }: Step): boolean {
  return WHOLE_FILE.test(command);
}

export function readChange(turn: Step): FileChange {
  const { tool = "", command } = turn;
  if (isShell(turn)) return byShell(turn);
  if (HARMLESS_TOOL.test(tool) || /^\S+ command=view\b/.test(command)) return { effect: "none" };
  return EDIT_TOOL.test(tool) ? byEditTool(turn) : { effect: "unknown" };
}

/** Whether the file is surely part of what a check's command exercises. An edit to the check itself is in doubt. */
export function liesUnder(path: string, command: string): boolean {
  if (!CODE.test(path)) return false;
  const { base, dir, ext } = posix.parse(path);
  if (command.split(/[ /]/).includes(base) || isScratch(path) || MAY_BE_A_HELPER.test(path) || TEST_FILE.test(path))
    return false;
  const targets = command.split(" ").filter((word) => /[/.]/.test(word) && !word.startsWith("-"));
  if (targets.length === 0 && !/\.py\b/.test(command)) return true;
  // Go checks a package by itself, so an edit elsewhere may have nothing to do with it.
  if (ext === ".go") return targets.some((target) => dir.endsWith(target.replace(/^\.\/|\/?(?:\.\.\.)?$/g, "")));
  return true;
}
