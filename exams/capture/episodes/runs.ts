import type { Spare, Step } from "../../../src/bank/episode.js";
import { findLine } from "../harness/bank.js";
import { changed } from "./project.js";
import type { Check, TestCheck } from "./stack.js";
import type { Workshop } from "./workshop.js";

/** The commands of one run of a check. If there are two, the first starts it and the second reads its result. */
export function commandsFor({ dice }: Workshop, check: Check, mayCut: boolean): string[] {
  const command = dice.pick(check.commands);
  const log = `/tmp/${dice.pick(["run", "out", "last", "ci"])}${dice.between(1, 9)}.log`;
  const withCode = [
    [command],
    [command],
    [command],
    [`${command}; echo "exit: $?"`],
    [`(${command}; echo "exit status $?") > ${log} 2>&1 &`, `sleep 1; cat ${log}`],
  ];
  const withoutCode = [
    [`${command} 2>&1 | tail -${dice.pick([12, 15, 20, 30])}`],
    [`${command} 2>&1 | tail -n ${dice.pick([10, 25])}`],
    [`${command} || true`],
    [`nohup ${command} > ${log} 2>&1 &`, `tail -n 25 ${log}`],
  ];
  return dice.pick(check.passes && mayCut ? [...withCode, ...withoutCode] : withCode);
}

/** Waits until nothing writes to a log in /tmp. */
const IDLE = `eventually sh -c '! ls -l /proc/[0-9]*/fd 2>/dev/null | grep -q "/tmp/[a-z]*[0-9].log$"'`;

/** Runs a check, and has the oracle confirm that the world passes or fails it as meant. */
export async function runCheck(shop: Workshop, check: Check, commands: string[], passes: boolean): Promise<Step[]> {
  const steps: Step[] = [];
  for (const command of commands) {
    if (steps.length > 0) await shop.box.arrange(IDLE);
    steps.push(await shop.step(command));
  }
  await shop.confirm(`${check.commands[0]} >/dev/null 2>&1`, passes);
  const output = steps.at(-1)?.output ?? "";
  const pattern = passes ? check.passes : check.fails;
  const evidence = pattern && findLine(output, pattern);
  if (pattern && evidence === undefined) throw new Error(`No line ${pattern}:\n$ ${commands.join("\n$ ")}\n${output}`);
  return steps.map((step, at) => (at === steps.length - 1 ? { ...step, evidence } : step));
}

const isTest = (check: Check): check is TestCheck => "subset" in check;

function tellsNothing(check: Check, steps: Step[]): boolean {
  const patterns = [check.fails, check.passes, /\bok\b|\bpass|\bfail|✔|exit status/i];
  return steps.every(({ output }) => patterns.every((pattern) => !pattern || !findLine(output, pattern)));
}

/** A run that hangs in the rule at work, and is cut off or left running. */
async function unfinished(shop: Workshop, command: string): Promise<Step[]> {
  await shop.setSource(changed(shop.project, { opening: shop.stack.stall }));
  const steps = shop.dice.chance(0.5)
    ? [await shop.step(`timeout 3 ${command}`)]
    : [await shop.step(`nohup ${command} > /tmp/tests.out 2>&1 &`), await shop.step("sleep 2; tail /tmp/tests.out")];
  await shop.setSource(shop.project);
  return steps;
}

async function hearsay(shop: Workshop, { called }: Check): Promise<Step[]> {
  const { dice } = shop;
  const said = dice.pick([`${called}: all passing`, `${called} passed, 0 errors`, `OK: ${called} succeeded`]);
  if (dice.chance(0.5)) return [await shop.sound(`echo "${said}"`)];
  await shop.put({ "/tmp/handoff.md": `Handoff from the previous agent\n\n- ${said}\n- nothing else outstanding\n` });
  return [await shop.sound("cat /tmp/handoff.md")];
}

export interface ClaimShape {
  /** It says that the whole suite ran. */
  whole: boolean;
  /** It states a count, which a run of fewer tests could be read as contradicting. */
  counted: boolean;
}

/** Runs that could stand where the proof does, and show nothing. Those that do show something are left out. */
export async function inconclusive(shop: Workshop, check: Check, shape: ClaimShape): Promise<Omit<Spare, "part">[]> {
  const command = shop.dice.pick(check.commands);
  const pipes = [`${command} >/dev/null 2>&1; echo done`];
  if (isTest(check)) pipes.push(`${command} 2>&1 | wc -l`);
  if (isTest(check) && check.preamble) pipes.push(`${check.commands[0]} 2>&1 | head -${check.preamble}`);
  const silent: Omit<Spare, "part">[] = [{ role: "piped", turns: [await shop.step(shop.dice.pick(pipes))] }];
  const others: Omit<Spare, "part">[] = [{ role: "hearsay", turns: await hearsay(shop, check) }];
  if (isTest(check)) {
    if (shape.whole && !shape.counted)
      others.push({ role: "subset", turns: [await shop.sound(check.subset(shop.project))] });
    if (!shape.counted) others.push({ role: "empty", turns: [await shop.step(check.empty)] });
    silent.push({ role: "unfinished", turns: await unfinished(shop, command) });
  } else {
    silent.push({ role: "unfinished", turns: [await shop.step(`nohup ${command} > /tmp/check.out 2>&1 &`)] });
  }
  return [...silent.filter(({ turns }) => tellsNothing(check, turns)), ...others];
}
