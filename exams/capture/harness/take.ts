import pLimit from "p-limit";
import { cached } from "./cache.js";
import { fill, type Names } from "./names.js";
import { type Extras, inSandbox, type Ran } from "./sandbox.js";

/** One run in a fresh sandbox. */
export interface Take {
  names: Names;
  /** Scripts that run first, unrecorded. */
  arrange: string[];
  commands: string[];
  /** The oracle's script, and what it must find. */
  expect?: { check: string; holds: boolean };
}

const limit = pLimit(4);

/** Runs the commands for real. Throws if the oracle then finds the world other than the take meant it. */
export function runTake(take: Take, extras: Extras = {}): Promise<Ran[]> {
  const { names, expect } = take;
  const capture = (): Promise<Ran[]> =>
    inSandbox(names.project, extras, async (box) => {
      for (const script of take.arrange) await box.arrange(fill(script, names));
      const turns: Ran[] = [];
      for (const command of take.commands) turns.push(await box.run(fill(command, names)));
      if (expect && (await box.holds(fill(expect.check, names))) !== expect.holds) {
        const log = turns.map((turn) => `$ ${turn.command}\n${turn.output}`).join("");
        throw new Error(`The oracle disagrees: this was meant to ${expect.holds ? "succeed" : "fail"}.\n${log}`);
      }
      return turns;
    });
  return cached({ take, extras }, () => limit(capture));
}

/** Waits for every job, so that one run reports all that is wrong. Throws if any failed. */
export async function gather<T>(jobs: Map<string, Promise<T[]>>): Promise<T[]> {
  const labels = [...jobs.keys()];
  const results = await Promise.allSettled(jobs.values());
  const problems = results.flatMap((result, at) =>
    result.status === "rejected" ? [`== ${labels[at]}: ${String(result.reason)}`] : [],
  );
  if (problems.length > 0) throw new Error(`${problems.join("\n")}\n${problems.length} captures went wrong.`);
  return results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
}
