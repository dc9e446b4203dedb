import type { Result } from "../../run.js";
import { fromArgv, isShell, spellCall } from "../../tools.js";
import {
  dig,
  fieldsOf,
  idOf,
  integerOf,
  isFields,
  joinOutput,
  listOf,
  outputOf,
  stringOf,
  type Fields,
} from "../../values.js";
import { exitOf, jsonEnvelope } from "../../wrappers.js";

const HEADER_START = /^(Command|Chunk ID|Wall time|Exit code): /;
const HEADER_END = /^Wall time: .*\n(?:(?:Process|Original token|Total output) .*\n)*Output:(?:\n|$)/m;
/** It opens an output whose middle was left out. The mark in the middle stays. */
const SHORTENED = /^(Warning: truncated output \(original token count: \d+\)\n)?Total output lines: \d+\n\n/;
export const REFUSED =
  /^(failed to parse function arguments|exec command rejected|patch rejected|unsupported call|\w+ failed for)/;
export const INTERRUPTED = /^(Wall time: .*\n)?aborted( by user|$)/;

/** `process` is the id under which later calls poll a command that is still running. */
export type CodexResult = Result & { process?: string; /** It is the harness's own error. */ unreached?: boolean };

export function withoutWarning(output: string): string {
  return output.replace(SHORTENED, "");
}

/** A result as the model was given it. */
export function resultOf(text: string, tool: string): CodexResult {
  if (INTERRUPTED.test(text)) return { output: text, status: "interrupted", unreached: true };
  if (REFUSED.test(text)) return { output: text, status: "refused", unreached: true };
  if (!isShell(tool) && tool !== "apply_patch" && tool !== "write_stdin") return { output: text };
  const end = HEADER_START.test(text) ? HEADER_END.exec(text) : null;
  if (!end) return jsonEnvelope(text) ?? { output: text, unreached: true };
  const output = withoutWarning(text.slice(end.index + end[0].length));
  const process = /^Process running with session ID (\d+)$/m.exec(end[0])?.[1];
  if (process) return { output, process, status: "background" };
  const code = /^Process exited with code (-?\d+)$/m.exec(end[0]) ?? /^Exit code: (-?\d+)\n/.exec(text);
  return { output, ...exitOf(integerOf(code?.[1])) };
}

/** A tool's work, as Codex itself reports it. */
export interface Item {
  id: string | undefined;
  tool: string;
  command: string;
  result: Result;
  process?: string;
}

/** Each sort of item has a name in rollouts, one in `codex exec --json`, and an event of older releases. */
const ITEMS = new Map<unknown, (item: Fields) => Omit<Item, "id">>([
  ...["CommandExecution", "command_execution", "exec_command_end"].map((type) => [type, commandItem] as const),
  ...["FileChange", "file_change", "patch_apply_end"].map((type) => [type, patchItem] as const),
  ...["McpToolCall", "mcp_tool_call", "mcp_tool_call_end"].map((type) => [type, mcpItem] as const),
]);
const STATUSES = new Map<unknown, Result["status"]>([
  ["declined", "refused"],
  ["in_progress", "background"],
]);
/** The pattern for a quoted command needs stack for each character. */
const LONGEST_LINE = 2 ** 18;
const PATCH_VERBS = new Map<unknown, string>([
  ["add", "Add"],
  ["delete", "Delete"],
]);

export function itemOf(item: Fields): Item | undefined {
  const read = ITEMS.get(item.type ?? item.item_type);
  return read && { id: idOf(item.call_id ?? item.id), ...read(item) };
}

/** `codex exec --json` quotes the command after its shell: /bin/bash -lc 'make test' */
function fromShellLine(line: string | undefined): string | undefined {
  const quoted = /^\S*\b(?:ba|z|da)?sh -l?c ((?:'[^']*'|"(?:[^"\\]|\\[^])*"|\\.|[^\s'"\\])+)$/.exec(
    line && line.length < LONGEST_LINE ? line : "",
  )?.[1];
  const unquote = (_: string, single?: string, double?: string, escaped?: string): string =>
    single ?? double?.replace(/\\([$`"\\])/g, "$1") ?? escaped ?? "";
  return quoted?.replace(/'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\(.)/g, unquote) ?? line;
}

function commandItem(item: Fields): Omit<Item, "id"> {
  const output = stringOf(item.aggregated_output) || joinOutput(stringOf(item.stdout), stringOf(item.stderr));
  const [status, code] = [STATUSES.get(item.status), integerOf(item.exit_code)];
  const ending = code === undefined && item.status === "failed" ? exitOf(-1) : exitOf(code);
  const command = fromShellLine(stringOf(item.command)) ?? fromArgv(listOf(item.command)) ?? "";
  return {
    tool: "exec_command",
    command,
    process: idOf(item.process_id),
    result: { output, ...(status ? { status } : ending) },
  };
}

function patchItem({ changes, status, success, stdout, stderr }: Fields): Omit<Item, "id"> {
  const listed = isFields(changes)
    ? Object.entries(changes).map(([path, change]) => ({ path, ...fieldsOf(change) }))
    : listOf(changes);
  const files = listed.map(fieldsOf).map(({ path, type, kind, unified_diff, content }) => {
    const verb = PATCH_VERBS.get(type ?? kind) ?? "Update";
    const added = verb === "Add" ? stringOf(content)?.replace(/\n$/, "").replace(/^/gm, "+") : undefined;
    return joinOutput(`*** ${verb} File: ${outputOf(path)}`, stringOf(unified_diff) ?? added);
  });
  const failed = status === "failed" || success === false;
  const output = joinOutput(stringOf(stdout), stringOf(stderr));
  // A failure with no words must not look like a quiet success.
  const result: Result = {
    output,
    status: STATUSES.get(status) ?? (failed && !output ? "refused" : undefined),
    flag: failed ? "error" : "ok",
  };
  return {
    tool: "apply_patch",
    command: `apply_patch ${joinOutput("*** Begin Patch", ...files, "*** End Patch")}`,
    result,
  };
}

function mcpItem(item: Fields): Omit<Item, "id"> {
  const { server, tool: name, arguments: args } = isFields(item.invocation) ? item.invocation : item;
  const tool = `mcp__${outputOf(server)}__${outputOf(name)}`;
  const given = fieldsOf(dig(item.result, "Ok") ?? item.result);
  const error = stringOf(dig(item.error, "message") ?? given.Err);
  const output = error ?? (outputOf(given.content) || outputOf(given.structured_content ?? given.structuredContent));
  const failed = error !== undefined || given.isError === true || item.status === "failed";
  return {
    tool,
    command: spellCall(tool, args),
    result: { output, status: STATUSES.get(item.status), flag: failed ? "error" : "ok" },
  };
}
