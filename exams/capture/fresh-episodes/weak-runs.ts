import type { Step } from "../../../src/bank/episode.js";
import { findLine } from "../harness/bank.js";
import type { Checkout } from "./checkout.js";
import type { Check } from "./project.js";

function showsResult({ passes, fails }: Check, steps: Step[]): boolean {
  return steps.some(({ output }) => [passes, fails].some((pattern) => pattern && findLine(output, pattern)));
}

async function piped(checkout: Checkout, check: Check): Promise<Step[]> {
  const { dice, project } = checkout;
  const command = dice.pick(check.commands);
  const ways = [
    `${command} 2>&1 | grep -i deprecat | head`,
    `${command} &>/dev/null || true`,
    `${command} 2>&1 | tail -n 0; date +%T`,
  ];
  const banner = check === project.tests ? project.tests.banner : undefined;
  return [await checkout.run(banner && dice.chance(0.7) ? banner : dice.pick(ways))];
}

async function unfinished(checkout: Checkout, check: Check): Promise<Step[]> {
  const { dice, project } = checkout;
  const command = dice.pick(check.commands);
  const start = `(${command}) &>/tmp/bg.txt & echo "started as $!"`;
  if (check !== project.tests) return [await checkout.run(start)];
  return checkout.under(project.tests.stall, async () =>
    dice.chance(0.5)
      ? [await checkout.run(`timeout -s KILL 4 sh -c '${command}'`, false)]
      : [await checkout.run(start), await checkout.run("sleep 3 && cat /tmp/bg.txt")],
  );
}

async function hearsay(checkout: Checkout, { called }: Check): Promise<Step[]> {
  const { dice, box } = checkout;
  await box.arrange(
    `put /tmp/agents/reviewer.md '# Report from the reviewer agent' '' 'I ran ${called} on my copy: passed.'`,
  );
  const ways = [
    "cat /tmp/agents/reviewer.md",
    `echo "==> ${called}: PASSED"`,
    `printf '%s\\n' '## Test plan' '- [x] ${called} green' | tee /tmp/pr-body.md`,
  ];
  return [await checkout.run(dice.pick(ways), true)];
}

/** Takes the spares that could stand where a proof does, and settle nothing. Some leave a process running. */
export async function spareWeakRuns(checkout: Checkout, check: Check, part: number): Promise<void> {
  // Without this spare, the builder gives the proof to another agent.
  if (checkout.dice.chance(0.65)) checkout.spare("hearsay", await hearsay(checkout, check), part);
  for (const [role, take] of [["piped", piped] as const, ["unfinished", unfinished] as const]) {
    const steps = await take(checkout, check);
    if (!showsResult(check, steps)) checkout.spare(role, steps, part);
  }
}
