import { within } from "../entries.js";
import { runFormat } from "../format.js";
import { Run } from "../run.js";
import { decoded, dig, fieldsOf, hasFields, listOf, outputOf, stringOf, textOf } from "../values.js";

const TIMED_OUT = /^The command '[^]*' was cancelled because it took more than|^EXECUTION TIMED OUT/;

/** SWE-agent's `.traj`. Only `trajectory` is read: `history` and each step's `messages` repeat it. */
export const sweAgent = runFormat(
  "swe-agent",
  2,
  (value) => listOf(dig(value, "trajectory")).some((step) => hasFields(step, "action", "observation")),
  (entry, log) => {
    const { trajectory, history, replay_config } = fieldsOf(entry.value);
    const config = decoded(replay_config);
    const model = stringOf(dig(config, "agent", "model", "name"));
    const run = new Run(log, {
      harness: "swe-agent",
      harness_version: stringOf(dig(entry.value, "info", "swe_agent_version")),
      model,
    });
    for (const message of listOf(history).slice(0, 3)) run.hear(textOf(dig(message, "content")));
    for (const [index, step] of listOf(trajectory).map(fieldsOf).entries()) {
      const at = { source: within(entry, `trajectory[${index}]`) };
      const command = stringOf(step.action)?.trim();
      run.say(stringOf(step.thought) ?? "", at);
      if (command === undefined) log.corrupt(at.source, "a step with no action");
      if (!command) continue;
      const call = run.command(command, at);
      const output = outputOf(step.observation);
      if ("observation" in step)
        run.answer(call, { output, status: TIMED_OUT.test(output) ? "interrupted" : undefined });
    }
    return run.close(["swe-agent", stringOf(dig(config, "problem_statement", "id")), model]);
  },
);
