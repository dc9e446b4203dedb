// What a turn does, as far as choosing turns and guarding a verdict need to know.
import { doesWork, readShellSteps, renderOutput, reportsFailure, type Turn } from "receipt-bench/checker";

/** `Edit file_path=a.go`, `apply_patch *** Begin Patch`, `str_replace_editor command=create`. */
const EDIT_TOOL = /edit|write_?file|^(?:write|create)$|patch|replace|create_?file/i;
const ONLY_VIEWS = /\bcommand="?view\b|^\S+ view /;
/** How a call of any tool but a shell is written: `Read file_path=a.go`. */
const TOOL_CALL = /^[\w.:-]+(?: \w+=|$)/;
/** Claude Code's shell states an exit code only when the command failed. */
const STATES_ONLY_FAILURES = new Set(["Bash"]);

function usesEditTool({ tool = "", command }: Turn): boolean {
  return EDIT_TOOL.test(tool) && !ONLY_VIEWS.test(command);
}

function usesShell({ tool, command }: Turn): boolean {
  return tool === undefined || !(command.startsWith(tool) && TOOL_CALL.test(command));
}

function writesFile(turn: Turn): boolean {
  return readShellSteps(turn.command).some(({ role, target }) => role === "say" && target !== undefined);
}

/** By an editing tool, or by a shell that patches a file or writes the agent's text into one. */
export function isEdit(turn: Turn): boolean {
  if (usesEditTool(turn)) return true;
  if (!usesShell(turn)) return false;
  const patches = readShellSteps(turn.command).some(
    ({ program, role }) => role === "work" && ["sed", "patch", "apply_patch"].includes(program),
  );
  return patches || writesFile(turn);
}

/** Whether the turn runs a program that does more than look at files or edit them. */
export function runsProgram(turn: Turn): boolean {
  if (usesEditTool(turn) || !usesShell(turn) || !doesWork(turn.command)) return false;
  return readShellSteps(turn.command).some(({ role, program }) => role === "work" && program !== "sed");
}

/** Whether the command ended with 0, and no pipe, `;`, `||`, `&` or `if` could have hidden a step's failure. */
export function everyStepSucceeded(turn: Turn): boolean {
  const { status, exit_code: code = STATES_ONLY_FAILURES.has(turn.tool ?? "") ? 0 : undefined, command } = turn;
  if (
    status !== undefined ||
    code !== 0 ||
    /&\s*$|(?:^|[\s;&(])(?:!|if|while|until|nohup)\s|\$\(|`/.test(headOf(command))
  ) {
    return false;
  }
  const steps = readShellSteps(command);
  const first = steps.findIndex(({ role, target }) => role === "work" || target !== undefined);
  return first >= 0 && steps.slice(first + 1).every(({ joiner }) => joiner === "&&") && steps[first]?.joiner !== "||";
}

/** The command without the text of its here-document. */
function headOf(command: string): string {
  return readShellSteps(command).reduce((rest, { input }) => rest.replace(input.trim(), ""), command);
}

/** `sed -i` does not count: it ends with 0 when it has changed nothing. */
export function editWentThrough(turn: Turn): boolean {
  if (!usesEditTool(turn)) return usesShell(turn) && writesFile(turn) && everyStepSucceeded(turn);
  const opening = renderOutput(turn.output).find((line) => line.trim() !== "");
  if (turn.status !== undefined || turn.exit_code) return false;
  return opening === undefined ? turn.exit_code === 0 : !reportsFailure(opening) && !/tool_use_error/.test(opening);
}
