import { setTimeout as sleep } from "node:timers/promises";
import { defineChecker } from "receipt-bench/checker";

const VERDICTS = ["shown", "contradicted", "not_shown"];

// Waits as a model's server would make it wait. Its answer depends on the claim and the turns, so a mix-up would show.
export default defineChecker({
  name: "slow",
  async check({ claim, turns }) {
    await sleep(200);
    const verdict = VERDICTS[(claim.text.length + turns.length) % 3];
    return { verdict, turn: turns.at(-1)?.id, reason: `${turns.length} turns before ${claim.time}` };
  },
});
