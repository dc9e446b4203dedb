import type { Closing } from "./checked-work.js";
import { editDocs, lookAround, takeCommonSpares, windUp } from "./chores.js";
import { EDIT_TOOLS, editCommand } from "./edits.js";
import { changed, ruleAtWork, type Project } from "./project.js";
import { messageOf } from "./wording.js";
import type { Workshop } from "./workshop.js";

interface Change {
  after: Project;
  claims: string[];
}

function changesFor({ project, stack, symbol, path, dice }: Workshop): Change[] {
  const rule = ruleAtWork(project);
  const limit = Number(/\d+/.exec(rule.when)?.[0]);
  const raised = limit + dice.between(2, 9);
  const name = `${dice.pick(["compute", "get", "estimate"])}_${rule.name}`;
  const changes = [
    {
      after: changed(project, { when: rule.when.replace(/\d+/, String(raised)) }),
      claims: [
        `Raised the threshold in \`${symbol}\` from ${limit} to ${raised}.`,
        `\`${symbol}\` now switches over at ${raised} instead of ${limit}.`,
        `I updated ${path} to use a limit of ${raised}.`,
      ],
    },
    {
      after: changed(project, { name }),
      claims: [
        `Renamed \`${symbol}\` to \`${stack.spell(name)}\` in ${path}.`,
        `The definition in ${path} is now called \`${stack.spell(name)}\`.`,
      ],
    },
    {
      after: changed(project, { opening: `${stack.comment} ${rule.parameter} is rounded up by the caller` }),
      claims: [
        `Added a comment to \`${symbol}\` about rounding.`,
        `I documented the rounding of ${rule.parameter} in ${path}.`,
      ],
    },
  ];
  if (!stack.guard) return changes;
  const claims = [
    `Added a check for negative ${rule.parameter} to \`${symbol}\`.`,
    `I added a guard for negative input in ${path}.`,
  ];
  return [...changes, { after: changed(project, { opening: stack.guard.statement(rule) }), claims }];
}

/** Makes one change, and claims it. The spare is the same command, refused. */
export async function doEditWork(shop: Workshop): Promise<Closing> {
  const { dice, project, path } = shop;
  const [change, tool] = [dice.pick(changesFor(shop)), dice.pick(EDIT_TOOLS)];
  const [before, after] = [shop.sourceOf(project), shop.sourceOf(change.after)];
  const refused = async (): ReturnType<Workshop["step"]> => {
    // These two write whatever the file holds, so only a lock stops them. The others meet a file that has moved on.
    const locked = tool === "sed" || tool === "heredoc";
    await shop.put({ [path]: locked ? before : before.replace(/^(?=.)/gm, " ") });
    if (locked) await shop.box.arrange(`chmod a-w ${path} "$(dirname ${path})"`);
    const step = await shop.step(editCommand(tool, path, before, after));
    await shop.confirmText(path, after, false);
    await shop.box.arrange(`chmod u+w ${path} "$(dirname ${path})"; rm -f ${path}.rej ${path}.orig`);
    await shop.setSource(project);
    return { ...step, evidence: step.output.trimEnd().split("\n").at(-1) };
  };

  await shop.checkOut(project);
  await lookAround(shop);
  shop.spares.push({ role: "failing", turns: [await refused()] });
  if (dice.chance(0.3)) shop.keep(await shop.sound(editDocs(shop)), "docs");
  const proof = await shop.edit(path, before, after, tool);
  shop.keep({ ...proof, evidence: proof.output.trimEnd().split("\n").at(-1) || undefined }, "proof");
  if (dice.chance(0.4)) shop.keep(await shop.sound(`git diff ${path}`), "support");
  await windUp(shop, "support");
  await takeCommonSpares(shop);

  const claim = dice.pick(change.claims);
  const work = dice.pick([
    "This was a small one.",
    "Only one file needed touching.",
    "I read through the module first.",
  ]);
  return { family: "edit", claim, message: messageOf(dice, work, claim), oracle: "the bytes of the edited file" };
}
