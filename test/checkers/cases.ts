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

/** A claim's text, alone or with the message that holds it. */
type Said = string | { text: string; context?: string };

export async function answerOf(checker: Checker, said: Said, ...runs: Ran[]): Promise<Answer> {
  const claim = typeof said === "string" ? { text: said } : said;
  const asked = caseOf(claim.text, ...runs);
  const reply = await checker.check({ ...asked, claim: { ...asked.claim, ...claim } });
  if ("outage" in reply) throw new Error(reply.outage);
  return reply;
}
