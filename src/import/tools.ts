import { compareText, shellWord } from "../io/text.js";
import { decoded, fieldsOf, isFields, listOf, stringOf } from "./values.js";

/** Tools that run a shell command, in lower case. */
const SHELLS = new Set([
  ...["bash", "sh", "shell", "powershell", "terminal", "exec", "container.exec", "local_shell", "shell_command"],
  ...["bash_command", "exec_command", "execute_bash", "execute_command", "run_command", "run_shell_command"],
  ...["run_bash", "run_shell", "run_terminal_cmd", "run_terminal_command", "executecommand", "runcommand"],
]);
const COMMAND_KEYS = ["command", "cmd", "keystrokes"];

/** Tools through which an agent speaks, and the arguments that hold its words. */
const SPEAKING = new Map([
  ["finish", ["message", "final_thought"]],
  ["final_answer", ["answer", "args"]],
  ["submit", ["answer"]],
  ["attempt_completion", ["result"]],
]);

/** Tools whose result is another agent's report, which is no more evidence than any other message. */
const DELEGATING = new Set([
  "task",
  "agent",
  "delegate",
  "delegate_task",
  "delegate_to_agent",
  "invoke_agent",
  "subagent",
  "read_agent",
  "codebase_investigator",
]);

/** Codex's tools whose result lists several agents' reports. */
const REPORTING = new Set(["wait_agent", "close_agent", "list_agents"]);

export interface Described {
  command: string;
  /** What the agent said through the tool. */
  said?: string;
  /** Its result holds only an agent's words. */
  hearsay?: boolean;
  /** Its result is a subagent's report. */
  delegates?: boolean;
}

export function isShell(tool: string): boolean {
  return SHELLS.has(tool.toLowerCase());
}

/** A shell and the flags with which it runs one command. */
const SHELL_CALL = /(^|[\\/])((ba|z|da|fi)?sh(\.exe)? -l?c|(pwsh|powershell)(\.exe)?( -No\w+)* -Command)$/i;

/** `["bash", "-lc", "make test"]` is `make test`. */
export function fromArgv(argv: readonly unknown[]): string | undefined {
  const words = argv.filter((word) => typeof word === "string");
  if (words.length === 0 || words.length < argv.length) return undefined;
  const wrapped = words.length > 2 && SHELL_CALL.test(words.slice(0, -1).join(" ")) && words[1]?.startsWith("-");
  return wrapped ? words.at(-1) : words.map(shellWord).join(" ");
}

function shellCommand(args: unknown): string | undefined {
  if (typeof args === "string") return args.startsWith('{"') ? undefined : args;
  const key = COMMAND_KEYS.find((name) => name in fieldsOf(args)) ?? "";
  const given = fieldsOf(args)[key];
  const command = stringOf(given) ?? fromArgv(listOf(given));
  return key === "keystrokes" ? command?.replace(/\n$/, "") : command;
}

function sortedEntries(value: object): [string, unknown][] {
  return Object.entries(value).sort(([a], [b]) => compareText(a, b));
}

function spell(value: unknown): string {
  if (typeof value === "string" && /^[^\s"]+$/.test(value)) return value;
  return JSON.stringify(value, (_, inner) => (isFields(inner) ? Object.fromEntries(sortedEntries(inner)) : inner));
}

/** `Read file_path=src/a.ts limit=20`: arguments by name, and as JSON unless they are one word. */
export function spellCall(tool: string, args: unknown): string {
  if (!isFields(args)) return `${tool} ${stringOf(args) ?? spell(args ?? null).replace(/^null$/, "")}`.trim();
  const given = sortedEntries(args).filter(([, value]) => value !== null && value !== undefined);
  return [tool, ...given.map(([key, value]) => `${key}=${spell(value)}`)].join(" ").trim();
}

export function describeCall(tool: string, given: unknown): Described {
  const name = tool.toLowerCase();
  const args = decoded(given);
  if (name === "think") return { command: tool, hearsay: true };
  const words = (SPEAKING.get(name) ?? []).flatMap((key) => fieldsOf(args)[key]);
  const said = words.find((value) => typeof value === "string");
  if (said !== undefined) return { command: tool, said, hearsay: true };
  const command = isShell(tool) ? shellCommand(args) : undefined;
  const delegates = DELEGATING.has(name);
  return { command: command ?? spellCall(tool, args), hearsay: delegates || REPORTING.has(name), delegates };
}
