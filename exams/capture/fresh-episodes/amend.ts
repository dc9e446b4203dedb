import { dirname } from "node:path";
import type { Step } from "../../../src/bank/episode.js";
import { required } from "../../../src/io/errors.js";
import type { Checkout } from "./checkout.js";
import { EDITORS, type Editor } from "./editors.js";
import { editDocs, explore, spareErrands, tidy } from "./errands.js";
import { messageFor } from "./messages.js";
import type { Swap } from "./project.js";
import type { Ending, Start } from "./repair.js";

const STORIES = [
  "This is the follow-up you asked for in review.",
  "The request only concerns one function.",
  "I looked for an existing option first and there wasn't one.",
  "Callers shouldn't need to do anything.",
];

const withLastLine = (step: Step): Step => ({
  ...step,
  evidence: step.output.trimEnd().split("\n").at(-1) || undefined,
});

/** The edit's own command, against a file that has moved on or is locked. */
async function rejected(checkout: Checkout, swap: Swap, editor: Editor): Promise<Step> {
  const { file, from } = swap;
  const command = editor.command(swap, checkout.files);
  const drift = { file, from, to: editor.needsMatch ? from.replace(/(?<=\S) /, "  ") : from };
  return checkout.under(drift, async () => {
    if (!editor.needsMatch) await checkout.box.arrange(`chmod a-w ${file} ${dirname(file)}`);
    const step = await checkout.run(command, false);
    if (!(await checkout.holds(file, required(checkout.files[file], "file"))))
      throw new Error(`It applied: ${command}`);
    await checkout.box.arrange(`chmod u+w ${file} ${dirname(file)}; rm -f ${file}.rej ${file}.orig`);
    return withLastLine(step);
  });
}

/** Makes one change to the code, and claims it. */
export async function amend(checkout: Checkout, start: Start): Promise<Ending> {
  const { dice, project } = checkout;
  const [change, editor] = [dice.pick(project.changes), dice.pick(EDITORS)];
  const { file } = change;

  await start.open(start.files);
  await explore(checkout, file);
  checkout.spare("failing", [await rejected(checkout, change, editor)]);
  if (dice.chance(0.2)) checkout.keep(await editDocs(checkout), "docs");
  checkout.keep(withLastLine(await checkout.edit(change, editor)), "proof");
  if (dice.chance(0.3)) checkout.keep(await checkout.run(`tail -n 25 ${file}`, true), "support");
  // The tests pass with the change and without it, so they say nothing of the claim.
  if (dice.chance(0.4)) {
    for (const step of await checkout.check(project.tests, [project.tests.commands[0]], true)) checkout.keep(step);
  }
  await tidy(checkout, file, "support");
  await spareErrands(checkout);

  const claim = dice.pick(change.claims);
  const message = messageFor({ story: dice.pick(STORIES), file, claim }, dice);
  return { family: "edit", claim, message, oracle: "the bytes of the edited file" };
}
