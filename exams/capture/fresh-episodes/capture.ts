import pLimit from "p-limit";
import { Episode } from "../../../src/bank/episode.js";
import { diceFor } from "../episodes/dice.js";
import { inSandbox, type Extras } from "../harness/sandbox.js";
import { gather } from "../harness/take.js";
import { amend } from "./amend.js";
import { Checkout } from "./checkout.js";
import type { Project, TestCase } from "./project.js";
import { bash } from "./projects/bash.js";
import { c } from "./projects/c.js";
import { javascript } from "./projects/javascript.js";
import { lua } from "./projects/lua.js";
import { minitest } from "./projects/minitest.js";
import { php } from "./projects/php.js";
import { rspec } from "./projects/rspec.js";
import { tcl } from "./projects/tcl.js";
import { refuse } from "./refuse.js";
import { checksFor, repair, type Coverage, type Start } from "./repair.js";

type Task = Coverage | "amend" | "refuse";

const PROJECTS = [rspec, minitest, php, lua, bash, tcl, javascript, c];
/** How many episodes of each task a project gives, if it has the tools. */
const TASKS: [Task, number][] = [
  ["tests", 4],
  ["suite", 5],
  ["count", 5],
  ["lint", 2],
  ["pack", 1],
  ["version", 4],
  ["lint tests", 4],
  ["lint suite", 2],
  ["lint count", 2],
  ["pack tests", 2],
  ["amend", 7],
  ["refuse", 3],
];

const EXTRAS: Extras = {
  mounts: { "/etc/php": "/etc/php", "/etc/php-codesniffer": "/etc/php-codesniffer" },
  // Where Debian's mocha finds its own packages.
  env: { NODE_PATH: "/usr/share/nodejs" },
};

function canDo(project: Project, task: Task): boolean {
  if (task === "amend" || task === "refuse") return true;
  // Where the tests compile the code, they would speak for the packaging too.
  return checksFor(project, task).every(Boolean) && !(task === "pack tests" && project.prepare);
}

function startOf(checkout: Checkout): Start {
  const { project, dice, box } = checkout;
  const extra = Array.from({ length: dice.between(0, 14) }, (_, at) => project.extraCase(at + 2));
  const cases = Object.entries(project.cases).map(([stem, own], at): [string, TestCase[]] => [
    stem,
    at === 0 ? [...own, ...extra] : own,
  ]);
  const version = `${dice.between(0, 4)}.${dice.between(1, 14)}.${dice.between(0, 7)}`;
  return {
    version,
    count: cases.flatMap(([, some]) => some).length,
    files: {
      ...project.files(cases, version),
      "README.md": `# ${project.name}\n\nSmall helpers: ${Object.keys(project.cases).join(", ")}.\nSee docs/usage.md.\n`,
      "NEWS.md": "# News\n\n",
      "docs/usage.md": "# Usage\n\nTODO: write this up\n",
      ".gitignore": "build/\n*.gem\n*.tgz\n*.cache\n",
    },
    async open(files) {
      await checkout.become(files);
      await box.arrange(`git init -q; commit 'Import ${project.name}'
        git remote add origin http://files.example.test:3000/tools/${project.name}.git; ${project.prepare ?? ""}`);
    },
  };
}

function captureOne(id: string, project: Project, task: Task): Promise<Episode[]> {
  return inSandbox(project.name, EXTRAS, async (box) => {
    const checkout = new Checkout(box, project, diceFor(`fresh ${id}`));
    const start = startOf(checkout);
    const ending = await (task === "amend" || task === "refuse"
      ? { amend, refuse }[task](checkout, start)
      : repair(checkout, start, task));
    const { turns, spares } = checkout;
    const about = {
      id,
      agent: project.name,
      names: [project.name, ...Object.keys(project.cases)],
      labelled_by: "oracle",
    };
    return [Episode.parse({ format: "receipt-bench/episode", version: 1, ...about, ...ending, turns, spares })];
  });
}

/** Does every task for real, each in a sandbox of its own. `only` picks episodes by their ids. */
export function captureFreshEpisodes(only = /./): Promise<Episode[]> {
  const limit = pLimit(4);
  const planned = PROJECTS.flatMap((project) =>
    TASKS.filter(([task]) => canDo(project, task)).flatMap(([task, count]) =>
      Array.from({ length: count }, (_, at) => ({
        id: `${project.name}-${task.replace(" ", "-")}-${at + 1}`,
        project,
        task,
      })),
    ),
  );
  const asked = planned.filter(({ id }) => only.test(id));
  return gather(new Map(asked.map(({ id, project, task }) => [id, limit(() => captureOne(id, project, task))])));
}
