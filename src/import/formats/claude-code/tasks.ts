import type { Ending } from "../../background.js";
import { dig, fieldsOf, idOf, integerOf, joinOutput, stringOf, textOf, type Fields } from "../../values.js";
import { between, exitOf } from "../../wrappers.js";

// Claude Code calls a command or a subagent that runs in the background a task.

const STARTED =
  /^Command (?:running in|was manually|was moved|did not complete|exceeded the)[^\n]{0,100}? \(?ID: ([\w-]+)/;
/** Later releases close the output file with how the command ended. */
const LAST_LINE = /(?:^|\n+)\[(?:exited with code (-?\d{1,9})|killed)\]\s*$/;
/** /tmp/claude/…/tasks/b7.output */
const OUTPUT_FILE = /([\w-]+)\.output$/;
/** sleep 30 && tail -n 20 /tmp/tasks/b7.output */
const SHOWS_FILE =
  /^(?:sleep \d+ *(?:&&|;) *)?(?:cat|tail(?: -n)?(?: -?\d+)?) "?([^\s"|;&]+)"?(?: 2>\S+)?(?: \| tail(?: -n)? -?\d+)?$/;
/** failed with exit code 1, and completed (exit code 0). It ends the summary, after the agent's own description. */
const EXIT_CODE = /exit code:? (-?\d{1,9})[^"]*$/;
const LINE_NUMBER = /^ *\d+(?:→|\t)/gm;
const ENTITIES = new Map([
  ["&lt;", "<"],
  ["&gt;", ">"],
  ["&amp;", "&"],
]);

function tag(text: string, name: string): string | undefined {
  return new RegExp(`<${name}>([^<]*)</${name}>`).exec(text)?.[1]?.trim();
}

/** `undefined` while it runs. */
function endingOf(status: string | undefined, code: number | undefined): Ending | undefined {
  if (status === "killed" || status === "stopped") return { status: "interrupted" };
  if (status !== "completed" && status !== "failed") return undefined;
  // With no code, nothing else in a turn would tell a failure from a quiet success.
  if (code === undefined && status === "failed") return { status: "interrupted", flag: "error" };
  return { ...exitOf(code), flag: status === "failed" ? "error" : code ? undefined : "ok" };
}

/** The id of the task that a shell call left running. */
export function startedTask(output: string, details: Fields): string | undefined {
  return idOf(details.backgroundTaskId) ?? STARTED.exec(output)?.[1];
}

export interface Notice {
  task: string | undefined;
  ending: Ending | undefined;
  /** A subagent's. */
  report: string | undefined;
}

function codeIn(summary: string | undefined): number | undefined {
  return integerOf(EXIT_CODE.exec(summary ?? "")?.[1]);
}

/** In `--output-format stream-json`, a notice is an event. */
export function noticeOf({ task_id, status, summary }: Fields): Notice {
  return { task: idOf(task_id), ending: endingOf(stringOf(status), codeIn(stringOf(summary))), report: undefined };
}

/** The `<task-notification>`s with which a user line opens. 2.0 names them after the sort of task. */
export function noticesIn(text: string): Notice[] {
  if (!/^\s*(<system-reminder>\s*)?(\[SYSTEM NOTIFICATION[^<]*)?<(task|bash|agent)-notification>/.test(text)) return [];
  return text.split(/^\s*<(?:task|bash|agent)-notification>/m).flatMap((notice) => {
    const head = notice.split("<result>", 1)[0] ?? "";
    const code = codeIn(between(head, "<summary>", "</summary>"));
    const report = between(notice, "<result>", "</result>")?.replace(
      /&(lt|gt|amp);/g,
      (name) => ENTITIES.get(name) ?? name,
    );
    const task = tag(head, "task-id") ?? tag(head, "shell-id") ?? tag(head, "agent-id");
    return task ? [{ task, ending: endingOf(tag(head, "status"), code), report }] : [];
  });
}

/** The task whose output a call reads. */
export function taskRead(tool: string | undefined, input: unknown): string | undefined {
  const { task_id, bash_id, agentId, file_path, command } = fieldsOf(input);
  if (/^(Task|Bash|Agent)Output(Tool)?$/.test(tool ?? "")) return idOf(task_id ?? bash_id ?? agentId);
  const file =
    tool === "Read" ? stringOf(file_path) : tool === "Bash" ? SHOWS_FILE.exec(stringOf(command) ?? "")?.[1] : "";
  return OUTPUT_FILE.exec(file ?? "")?.[1];
}

export function taskStopped(tool: string | undefined, input: unknown): string | undefined {
  return /^(TaskStop|KillShell|KillBash)$/.test(tool ?? "")
    ? idOf(dig(input, "task_id") ?? dig(input, "shell_id"))
    : undefined;
}

function fileShown(text: string): { output: string; ending?: Ending } {
  const last = LAST_LINE.exec(text.slice(-100));
  return last ? { output: text.slice(0, -last[0].length), ending: exitOf(integerOf(last[1]) ?? -1) } : { output: text };
}

/** What a read showed. `BashOutput` gives only what is new since `before`. */
export function readOf(
  tool: string | undefined,
  text: string,
  details: Fields,
  before: string,
): { output: string; ending?: Ending; cut?: boolean } {
  if (tool === "Bash") return fileShown(text);
  if (tool === "Read") {
    const [start = 1, shown = 0, total = 0] = ["startLine", "numLines", "totalLines"].map((key) =>
      integerOf(dig(details, "file", key)),
    );
    return { ...fileShown(text.replace(LINE_NUMBER, "")), cut: Math.max(start, 1) + shown <= total && shown > 0 };
  }
  const head = text.split(/<(?:output|stdout|stderr)>/, 1)[0] ?? "";
  const ending = endingOf(tag(head, "status"), integerOf(tag(head, "exit_code")));
  const part = (name: string): string | undefined => between(text, `<${name}>`, `</${name}>`)?.replace(/\n$/, "");
  return {
    ending,
    output: tag(head, "task_type")
      ? fileShown(part("output") ?? "").output
      : joinOutput(before, part("stdout"), part("stderr")),
  };
}

/** A subagent's words, without the id and the usage that the harness adds. */
export function reportOf(output: string, details: Fields): string {
  return textOf(details.content) || output.replace(/\nagentId: \w+ \([^]*$/, "");
}
