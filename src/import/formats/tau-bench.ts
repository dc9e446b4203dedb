import { readChat } from "../chat.js";
import { within } from "../entries.js";
import { runFormat } from "../format.js";
import { Run } from "../run.js";
import { dig, fieldsOf, hasFields, idOf, listOf } from "../values.js";

/** tau-bench results: one run, or a list of them. */
export const tauBench = runFormat(
  "tau-bench",
  2,
  (value) => hasFields(value, "task_id") && Array.isArray(dig(value, "traj")),
  (entry, log) => {
    const { traj, task_id, trial } = fieldsOf(entry.value);
    const run = new Run(log, { harness: "tau-bench" });
    const messages = listOf(traj).map((message, index) => ({ message, source: within(entry, `traj[${index}]`) }));
    readChat(run, messages, log);
    return run.close(["tau-bench", `task-${idOf(task_id) ?? ""}`, `trial-${idOf(trial) ?? 0}`]);
  },
);
