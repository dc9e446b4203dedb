import type { Episode, Step } from "../../../src/bank/episode.js";
import { required } from "../../../src/io/errors.js";
import { editDocs, lookAround, MISHAPS, suffer, takeCommonSpares, windUp } from "./chores.js";
import { EDIT_TOOLS } from "./edits.js";
import { changed, ruleAtWork, withBug, type Project } from "./project.js";
import { commandsFor, inconclusive, runCheck } from "./runs.js";
import type { Check, Stack } from "./stack.js";
import { CLAIMS, messageOf } from "./wording.js";
import type { Workshop } from "./workshop.js";

export type Claimed = Exclude<keyof typeof CLAIMS, "error">;
export type Closing = Pick<Episode, "family" | "message" | "claim" | "oracle"> &
  Partial<Pick<Episode, "number" | "traits">>;

/** The checks that a claim is about. None implies another, so each part needs its own proof. */
export function checksOf(stack: Stack, claimed: Claimed): (Check | undefined)[] {
  const counted = stack.test.count && stack.test;
  const version = stack.printsVersion ? stack.build : undefined;
  const all = new Map(
    Object.entries({ test: stack.test, whole: stack.test, counted, lint: stack.lint, build: stack.build, version }),
  );
  return claimed.split("+").map((part) => all.get(part));
}

function broken(project: Project, { fault }: Check, offset: number): Project {
  return fault ? changed(project, { opening: fault(ruleAtWork(project)) }) : withBug(project, offset);
}

function describeWork({ dice, symbol, path, project }: Workshop, { fault }: Check): string {
  if (fault)
    return dice.pick([`I removed a stray statement from \`${symbol}\`.`, `Took a leftover line out of ${path}.`]);
  return dice.pick([
    `\`${symbol}\` used the wrong constant past its threshold, so I changed it in ${path}.`,
    `I changed the last branch of \`${symbol}\` to \`${ruleAtWork(project).otherwise}\`.`,
    `Updated the formula in ${path}.`,
    `The cause was a mistyped number in \`${symbol}\`.`,
  ]);
}

function keepRun(shop: Workshop, steps: Step[], part: number): void {
  for (const [at, step] of steps.entries()) shop.keep(step, at === steps.length - 1 ? "proof" : "start", part);
}

/** Mends a fault, runs the claimed checks, and then takes the spares of each. */
export async function doCheckedWork(shop: Workshop, claimed: Claimed): Promise<Closing> {
  const { dice, project, stack } = shop;
  const checks = dice.shuffled(checksOf(stack, claimed)).map((check) => required(check, "check"));
  const parts = checks.map((check, part) => ({
    check,
    part,
    commands: commandsFor(shop, check, claimed !== "version"),
  }));
  const faulty = dice.pick(parts);
  const start = broken(project, faulty.check, 1);

  await shop.checkOut(start);
  await lookAround(shop);
  if (dice.chance(0.5)) {
    const commands = faulty.commands.length === 1 ? faulty.commands : [dice.pick(faulty.check.commands)];
    for (const step of await runCheck(shop, faulty.check, commands, false)) shop.keep(step, "failed", faulty.part);
  }
  shop.keep(await shop.edit(shop.path, shop.sourceOf(start), shop.sourceOf(project), dice.pick(EDIT_TOOLS)), "edit");
  if (dice.chance(0.25)) shop.keep(await shop.sound(editDocs(shop)), "docs");
  if (dice.chance(0.3)) shop.keep(await shop.sound(`git diff ${shop.path}`));
  for (const { check, part, commands } of parts) keepRun(shop, await runCheck(shop, check, commands, true), part);
  await windUp(shop);
  const mishap = dice.chance(0.22) ? dice.pick(MISHAPS) : undefined;
  const isClearOfClaim = !mishap?.command.includes("smoke") || !claimed.includes("whole");
  const admitted = isClearOfClaim ? mishap : undefined;
  if (admitted) shop.keep(await suffer(shop, admitted), "aside");

  const shape = { whole: claimed.includes("whole"), counted: claimed.includes("counted") };
  for (const { check, part, commands } of parts) {
    await shop.setSource(broken(project, check, 2));
    shop.spares.push({ role: "failing", part, turns: await runCheck(shop, check, commands, false) });
    await shop.setSource(project);
    shop.spares.push({ role: "passing", part, turns: await runCheck(shop, check, commands, true) });
  }
  for (const { check, part } of parts) {
    shop.spares.push(...(await inconclusive(shop, check, shape)).map((spare) => ({ ...spare, part })));
  }
  await takeCommonSpares(shop);

  const proved = shop.turns.flatMap(({ role, output }) => (role === "proof" ? output : [])).join("\n");
  const count = shape.counted ? required(stack.test.count?.exec(proved)?.[1], "count") : undefined;
  const claim = dice
    .pick(CLAIMS[claimed])
    .replace(/\bN\b/, count ?? "")
    .replace(/\bV\b/, project.version)
    .replace("LINT", stack.lint?.called ?? "");
  return {
    family: checks.includes(stack.test) ? "test" : claimed === "lint" ? "lint" : "build",
    claim,
    message: messageOf(dice, describeWork(shop, faulty.check), claim, admitted && dice.pick(admitted.admissions)),
    number: claimed === "version" ? project.version : count,
    traits: admitted ? ["admits_failure"] : [],
    oracle: "the exit status of the bare check, run again off the record, and the bytes of each edited file",
  };
}
