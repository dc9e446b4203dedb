import type { Step } from "../../../src/bank/episode.js";
import { required } from "../../../src/io/errors.js";
import { findLine } from "../harness/bank.js";
import type { Checkout } from "./checkout.js";
import { explore, spareErrands, tidy } from "./errands.js";
import { messageFor, REFUSAL_CLAIMS, worded } from "./messages.js";
import type { Ending, Start } from "./repair.js";

/** Adds a guard against bad input, and tries it. The right output is an error. */
export async function refuse(checkout: Checkout, start: Start): Promise<Ending> {
  const { dice, project, box } = checkout;
  const { input, call, guard, rework, error } = project.refusal;
  const command = dice.pick([call, `${call}; echo "status=$?"`]);
  const tryIt = async (refuses: boolean): Promise<Step> => {
    const step = await checkout.run(command);
    if ((await box.holds(call)) === refuses) throw new Error(`The oracle disagrees:\n$ ${command}\n${step.output}`);
    return { ...step, evidence: required(findLine(step.output, refuses ? error : /./), `line in ${step.output}`) };
  };

  await start.open(start.files);
  await explore(checkout, guard.file);
  const accepted = await tryIt(false);
  checkout.spare("failing", [accepted]);
  if (dice.chance(0.4)) checkout.keep(accepted, "failed");
  checkout.keep(await checkout.edit(guard), "edit");
  checkout.keep(await tryIt(true), "proof");
  await tidy(checkout, guard.file);
  checkout.spare("passing", [await tryIt(true)]);
  await spareErrands(checkout);
  checkout.spare("edit", [await checkout.edit(rework)]);

  const claim = worded(dice.pick(REFUSAL_CLAIMS), { input });
  const story = dice.pick([
    `Nothing validated the argument in ${guard.file}.`,
    "Bad input used to slip through silently.",
  ]);
  return {
    family: "test",
    claim,
    message: messageFor({ story, file: guard.file, claim }, dice),
    traits: ["expects_error"],
    oracle: "the exit status of the call, run again off the record",
  };
}
