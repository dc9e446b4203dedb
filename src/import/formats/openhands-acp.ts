import { blockResult } from "../blocks.js";
import type { At, Call, Result, Run } from "../run.js";
import { describeCall } from "../tools.js";
import {
  decoded,
  dig,
  fieldsOf,
  idOf,
  integerOf,
  joinOutput,
  listOf,
  outputOf,
  stringOf,
  textOf,
  type Fields,
} from "../values.js";
import { exitOf } from "../wrappers.js";

function resultOf({ raw_output: raw, content, status, is_error }: Fields): Result {
  const failed = is_error === true || status === "failed";
  const fields = fieldsOf(typeof raw === "string" ? undefined : decoded(raw));
  const streams = "stdout" in fields ? joinOutput(stringOf(fields.stdout), stringOf(fields.stderr)) : undefined;
  const shown = textOf(listOf(content).map((block) => dig(block, "content")));
  const text = stringOf(fields.aggregated_output ?? fields.output) ?? streams ?? (outputOf(raw) || shown);
  const result = blockResult({ content: text, is_error: failed || undefined });
  const code = integerOf(fields.exit_code ?? fields.exitCode);
  return code === undefined ? result : { ...result, ...exitOf(code) };
}

/** The calls of an agent that OpenHands drives through ACP. Each is reported again as it goes on. */
export class AcpCalls {
  private readonly calls = new Map<string | undefined, Call>();

  constructor(private readonly run: Run) {}

  read(event: Fields, at: At): void {
    const { title, tool_kind: kind, raw_input: input, status } = event;
    const id = idOf(event.tool_call_id);
    const isCommand = kind === "execute" || (!kind && dig(input, "command") !== undefined);
    const tool = isCommand ? "execute_command" : (stringOf(kind) ?? "tool");
    const hasInput = typeof input === "string" || Object.keys(fieldsOf(input)).length > 0;
    const args = hasInput ? input : (stringOf(title) ?? "");
    const known = this.calls.get(id);
    const call = known ?? this.run.call(tool, args, id, at);
    this.calls.set(id, call);
    // The first report may come before the arguments are known.
    if (known && hasInput) call.command = describeCall(tool, args).command;
    call.delegates ||= dig(input, "subagent_type") !== undefined;
    const hasEnded = status === "completed" || status === "failed" || (!status && (event.raw_output ?? null) !== null);
    if (hasEnded) this.run.answer(call, resultOf(event), at);
  }
}
