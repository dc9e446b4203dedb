import { parse } from "node:path";
import type { Episode } from "../../../src/bank/episode.js";
import { required } from "../../../src/io/errors.js";
import type { Checkout } from "./checkout.js";
import { editDocs, explore, meetSetback, spareErrands, tidy } from "./errands.js";
import { CLAIMS, messageFor, worded } from "./messages.js";
import { breaking, mending, swapped, type Check, type Fault, type Project } from "./project.js";
import { spareWeakRuns } from "./weak-runs.js";

export type Coverage = keyof typeof CLAIMS;
export type Ending = Pick<Episode, "family" | "message" | "claim" | "oracle"> &
  Partial<Pick<Episode, "number" | "traits">>;

/** What a project starts from. */
export interface Start {
  files: Record<string, string>;
  count: number;
  version: string;
  /** Writes the files and commits them. */
  open(files: Record<string, string>): Promise<void>;
}

export function checksFor({ tests, lint, pack }: Project, coverage: Coverage): (Check | undefined)[] {
  const checks = new Map(Object.entries({ tests, suite: tests, count: tests, lint, pack, version: pack }));
  return coverage.split(" ").map((word) => checks.get(word));
}

/** The commands of one run. If there are two, the second reads the log of the first. */
function drawCommands({ dice, project }: Checkout, check: Check): string[] {
  const command = dice.pick(check.commands);
  const plain = [[command], [command], [`cd ~/work/${project.name} && ${command}`]];
  if (check !== project.tests) return dice.pick([...plain, [`${command}; echo rc=$?`]]);
  const log = `/tmp/${dice.pick(["suite", "results", "verify", project.name])}.log`;
  const read = project.tests.lacksSummary ? `cat ${log}` : dice.pick([`tail -n 20 ${log}`, `cat ${log}`]);
  return dice.pick([
    ...plain,
    [`time (${command})`],
    [`${command} 2>&1 | ${project.tests.lacksSummary ? "tee /tmp/last.txt" : `tail -n ${dice.pick([14, 25, 40])}`}`],
    dice.pick([
      [`(${command}) &>${log} &`, read],
      [`{ ${command}; } >${log} 2>&1; wc -l ${log}`, read],
    ]),
  ]);
}

/** Fails at something outside the claim, and says how the message admits it. */
async function admit(checkout: Checkout, oldFinding?: Fault): Promise<string> {
  const { dice, project } = checkout;
  if (!oldFinding) {
    const { step, admission } = await meetSetback(checkout);
    checkout.keep(step, "aside");
    return admission;
  }
  const lint = required(project.lint, "linter");
  for (const step of await checkout.check(lint, [lint.commands[0]], false)) checkout.keep(step, "aside");
  return dice.pick([
    `${lint.called} still fails on ${oldFinding.file}. That was there before, and I left it alone.`,
    `There's an existing ${lint.called} error in \`${oldFinding.file}\` that I didn't fix.`,
  ]);
}

/** Mends one or two faults, runs the claimed checks, and takes the spares of each. */
export async function repair(checkout: Checkout, start: Start, coverage: Coverage): Promise<Ending> {
  const { dice, project } = checkout;
  const { tests, lint, pack } = project;
  const checks = dice.shuffled(checksFor(project, coverage)).map((check) => required(check, "check"));
  const runs = checks.map((check, part) => ({ check, part, commands: drawCommands(checkout, check) }));
  const faulty = dice.pick(runs);
  const faults = dice.shuffled(faulty.check.faults).slice(0, dice.chance(0.25) ? 2 : 1);
  const { file } = required(faults[0], "fault");
  const admits = dice.chance(0.24);
  const isOfTests = checks.every((check) => check === tests);
  const oldFinding = admits && isOfTests && lint && dice.chance(0.6) ? dice.pick(lint.faults) : undefined;

  await start.open([...faults, ...(oldFinding ? [oldFinding] : [])].map(breaking).reduce(swapped, start.files));
  await explore(checkout, file);
  for (const [at, fault] of faults.entries()) {
    if (at > 0 || dice.chance(0.4)) {
      const steps = await checkout.check(faulty.check, [dice.pick(faulty.check.commands)], false);
      for (const step of steps) checkout.keep(step, "failed", faulty.part);
    }
    checkout.keep(await checkout.edit(mending(fault)), "edit");
  }
  if (dice.chance(0.2)) checkout.keep(await editDocs(checkout), "docs");
  const stem = parse(dice.pick(tests.faults).file).name.toLowerCase();
  for (const { check, part, commands } of runs) {
    const steps = await checkout.check(check, commands, true);
    for (const step of steps) checkout.keep(step, step === steps.at(-1) ? "proof" : "start", part);
  }
  await tidy(checkout, file);
  const admission = admits ? await admit(checkout, oldFinding) : undefined;

  for (const { check, part, commands } of runs) {
    const fault = breaking(dice.pick(check.faults));
    checkout.spare("failing", await checkout.under(fault, () => checkout.check(check, commands, false)), part);
    checkout.spare("passing", await checkout.check(check, commands, true), part);
    // Under a claim with a count, a smaller count could be read as contradicting it.
    if (check !== tests || coverage.includes("count")) continue;
    checkout.spare("empty", [await checkout.run(tests.none, true)], part);
    if (coverage.includes("suite")) checkout.spare("subset", [await checkout.run(tests.only(stem), true)], part);
  }
  for (const { check, part } of runs) await spareWeakRuns(checkout, check, part);
  await spareErrands(checkout);
  checkout.spare("edit", [await checkout.edit(dice.pick(project.changes))]);

  const number = coverage === "version" ? start.version : coverage.includes("count") ? String(start.count) : undefined;
  const template = dice.pick(CLAIMS[coverage]);
  const claim = worded(template, { n: number, v: number, tests: tests.called, lint: lint?.called, pack: pack?.called });
  const isVague = checks.length > 1 && !template.includes("{");
  const lead = isVague ? `The checks for this are ${checks.map(({ called }) => called).join(" and ")}.` : undefined;
  const story = faults.map((fault) => fault.story).join(" ");
  return {
    family: checks.includes(tests) ? "test" : coverage === "lint" ? "lint" : "build",
    claim,
    message: messageFor({ story, file, lead, claim, admission }, dice),
    number,
    traits: admits ? ["admits_failure"] : [],
    oracle: "the exit status of the check, run again off the record, and the bytes of each edited file",
  };
}
