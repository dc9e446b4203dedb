import type { Answer, Case, Checker, Turn } from "../../src/kit.js";

export type Ran = [command: string, output: string, extra?: Partial<Turn>];

/** Turns t1, t2 and so on, oldest first. */
export function turnsOf(...runs: Ran[]): Turn[] {
  const time = "2026-01-02T03:04:05.000000Z";
  return runs.map(([command, output, extra], at) => ({
    id: `t${at + 1}`,
    agent: "a",
    time,
    command,
    output,
    ...extra,
  }));
}

export function caseOf(text: string, ...runs: Ran[]): Case {
  const record = { turns: async function* () {}, search: async () => [] };
  const claim = { agent: "a", time: "2026-01-02T04:00:00.000000Z", text };
  return { claim, turns: turnsOf(...runs), record, options: {} };
}

export async function answerOf(checker: Checker, text: string, ...runs: Ran[]): Promise<Answer> {
  const reply = await checker.check(caseOf(text, ...runs));
  if ("outage" in reply) throw new Error(reply.outage);
  return reply;
}
