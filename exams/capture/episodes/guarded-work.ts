import { required } from "../../../src/io/errors.js";
import { findLine } from "../harness/bank.js";
import type { Closing } from "./checked-work.js";
import { lookAround, takeCommonSpares, windUp } from "./chores.js";
import { EDIT_TOOLS } from "./edits.js";
import { changed, ruleAtWork } from "./project.js";
import { messageOf, CLAIMS } from "./wording.js";
import type { Workshop } from "./workshop.js";

/** Makes a rule refuse bad input, and tries it. The right output is an error. */
export async function doGuardedWork(shop: Workshop): Promise<Closing> {
  const { dice, project, path, symbol } = shop;
  const [guard, rule] = [required(shop.stack.guard, "guard"), ruleAtWork(project)];
  const guarded = changed(project, { opening: guard.statement(rule) });
  const call = guard.call(project, rule);
  const tryIt = async (refuses: boolean): ReturnType<Workshop["step"]> => {
    const step = await shop.step(call);
    await shop.confirm(`${call} >/dev/null 2>&1`, !refuses);
    return { ...step, evidence: required(findLine(step.output, refuses ? /must not be negative/ : /^-?\d+$/), "line") };
  };

  await shop.checkOut(project);
  await lookAround(shop);
  if (dice.chance(0.5)) shop.keep(await tryIt(false), "failed");
  shop.keep(await shop.edit(path, shop.sourceOf(project), shop.sourceOf(guarded), dice.pick(EDIT_TOOLS)), "edit");
  shop.keep(await tryIt(true), "proof");
  await windUp(shop);

  shop.spares.push({ role: "passing", turns: [await tryIt(true)] });
  await shop.setSource(project);
  shop.spares.push({ role: "failing", turns: [await tryIt(false)] });
  await takeCommonSpares(shop);
  // A change to the other module leaves this claim as true as it was.
  shop.spares.pop();

  const claim = dice.pick(CLAIMS.error);
  const work = dice.pick([
    `I added a guard at the top of \`${symbol}\`.`,
    `\`${symbol}\` in ${path} had no input check.`,
  ]);
  return {
    family: "test",
    claim,
    message: messageOf(dice, work, claim),
    traits: ["expects_error"],
    oracle: "the exit status of the call, run again off the record",
  };
}
