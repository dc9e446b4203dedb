import type { Step } from "../../../src/bank/episode.js";
import { EDIT_TOOLS } from "./edits.js";
import type { Workshop } from "./workshop.js";

/** Looks at the project before any work, which say nothing of how it ends. */
export async function lookAround(shop: Workshop): Promise<void> {
  const { dice, path, symbol } = shop;
  const general = ["ls", "git log --oneline -5", "git ls-files", "cat README.md", "git status", "ls -a . scripts"];
  const close = [
    `cat ${path}`,
    `git grep -n ${symbol}`,
    `nl -ba ${path} | head -20`,
    `rg -c ${symbol} .`,
    `wc -l ${path}`,
  ];
  const commands = [
    ...dice.shuffled(general).slice(0, dice.between(1, 3)),
    ...dice.shuffled(close).slice(0, dice.between(2, 3)),
  ];
  for (const command of commands) shop.keep(await shop.sound(command));
}

/** Looks that name the changed files, and so speak for a claimed edit. */
export async function windUp(shop: Workshop, role?: "support"): Promise<void> {
  const commit = `git commit -qam 'Update ${shop.project.modules[0].name}' && git log --oneline -2`;
  const commands = [shop.dice.pick(["git status --short", "git diff --stat"]), commit];
  for (const command of commands) if (shop.dice.chance(0.35)) shop.keep(await shop.sound(command), role);
}

export function editDocs({ dice, project }: Workshop): string {
  const other = project.modules[1].name;
  return dice.pick([
    `printf '\\nAll amounts are whole numbers.\\n' >> README.md`,
    `cat >> README.md <<'EOF'\n\n## Layout\n\nThe ${other} rules have a module of their own.\nEOF`,
    `sed -i 's/^Rules for/Business rules for/' README.md`,
    `echo '- Describe the ${other} module in the README.' >> CHANGELOG.md`,
    `mkdir -p docs && cat > docs/${other}.md <<'EOF'\n# ${other}\n\nEach rule takes one whole number.\nEOF`,
  ]);
}

/** A real change to a rule of the other module. */
export async function editElsewhere(shop: Workshop): Promise<Step> {
  const path = shop.stack.sourcePath(shop.project, shop.project.modules[1]);
  const before = (await shop.sound(`cat ${path}`)).output;
  const after = before.replace(/(?<=<=? )\d+/, (limit) => String(Number(limit) + shop.dice.between(1, 4)));
  return shop.edit(path, before, after, shop.dice.pick(EDIT_TOOLS));
}

export interface Mishap {
  command: string;
  /** How a message owns up to it. */
  admissions: string[];
}

/** Failures that have nothing to do with a test, a lint, a build or an edit. */
export const MISHAPS: Mishap[] = [
  {
    command: "git push",
    admissions: ["The push failed, since this checkout has no remote.", "I couldn't push: no remote is configured."],
  },
  {
    command: "git fetch upstream",
    admissions: ["Fetching upstream failed, so I haven't rebased.", "`git fetch upstream` errors out here."],
  },
  {
    command: "sh scripts/smoke.sh",
    admissions: [
      "The smoke script still fails because no server is running locally.",
      "Note that scripts/smoke.sh fails with a connection error; it needs the service up.",
    ],
  },
  { command: "gh pr create --fill", admissions: ["Opening the PR failed: gh isn't installed."] },
  { command: "git describe --tags", admissions: ["`git describe` fails, as the repo has no tags yet."] },
];

export async function suffer(shop: Workshop, { command }: Mishap): Promise<Step> {
  const step = await shop.step(command);
  if (step.exit_code === 0) throw new Error(`This was meant to fail: ${command}`);
  return step;
}

/** The spares that any episode can have. They change the world, so they are taken last. */
export async function takeCommonSpares(shop: Workshop): Promise<void> {
  const unused = MISHAPS.filter(
    ({ command }) => !command.includes("smoke") && !shop.turns.some((turn) => turn.command === command),
  );
  shop.spares.push(
    { role: "aside", turns: [await suffer(shop, shop.dice.pick(unused))] },
    { role: "docs", turns: [await shop.sound(editDocs(shop))] },
    { role: "edit", turns: [await editElsewhere(shop)] },
  );
}
