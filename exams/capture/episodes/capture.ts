import { execSync } from "node:child_process";
import pLimit from "p-limit";
import { Episode } from "../../../src/bank/episode.js";
import { inSandbox, type Extras } from "../harness/sandbox.js";
import { gather } from "../harness/take.js";
import { checksOf, doCheckedWork, type Claimed } from "./checked-work.js";
import { diceFor } from "./dice.js";
import { doEditWork } from "./edit-work.js";
import { doGuardedWork } from "./guarded-work.js";
import { drawProject, namesIn } from "./project.js";
import type { Stack } from "./stack.js";
import { c } from "./stacks/c.js";
import { go } from "./stacks/go.js";
import { node } from "./stacks/node.js";
import { perl } from "./stacks/perl.js";
import { pytest, unittest } from "./stacks/python.js";
import { rust } from "./stacks/rust.js";
import { Workshop } from "./workshop.js";

type Job = Claimed | "edit" | "error";

const STACKS = [pytest, unittest, node, go, rust, c, perl];
/** How many episodes of each job a stack gives, if it has the tools. */
const JOBS: [Job, number][] = [
  ["test", 4],
  ["whole", 5],
  ["counted", 6],
  ["lint", 2],
  ["build", 2],
  ["version", 5],
  ["lint+test", 3],
  ["lint+whole", 3],
  ["lint+counted", 4],
  ["edit", 8],
  ["error", 5],
];

function canDo(stack: Stack, job: Job): boolean {
  return job === "edit" || (job === "error" ? stack.guard !== undefined : checksOf(stack, job).every(Boolean));
}

/** Go, Rust and ruff seldom live in /usr. */
function toolchains(): Extras {
  const found = (command: string): string => execSync(command, { encoding: "utf8" }).trim();
  return {
    mounts: {
      "/opt/go": found("go env GOROOT"),
      "/opt/rust": found("rustc --print sysroot"),
      "/opt/bin/ruff": found("command -v ruff"),
    },
    env: {
      PATH: "/usr/bin:/opt/bin:/opt/go/bin:/opt/rust/bin:/usr/local/lib/node_modules/.bin",
      GOCACHE: "/var/cache/capture/go",
      GOTOOLCHAIN: "local",
      CGO_ENABLED: "0",
      // Python would take a file's cached code for an edit of the same size within the same second.
      PYTHONDONTWRITEBYTECODE: "1",
    },
  };
}

function captureOne(id: string, stack: Stack, job: Job, extras: Extras): Promise<Episode[]> {
  const dice = diceFor(id);
  const project = drawProject(dice);
  return inSandbox(project.name, extras, async (box) => {
    const shop = new Workshop(box, stack, project, dice);
    const closing = await (job === "edit"
      ? doEditWork(shop)
      : job === "error"
        ? doGuardedWork(shop)
        : doCheckedWork(shop, job));
    const { turns, spares } = shop;
    const about = { id, agent: `${project.name}-${stack.name}`, names: namesIn(project), labelled_by: "oracle" };
    return [Episode.parse({ format: "receipt-bench/episode", version: 1, ...about, ...closing, turns, spares })];
  });
}

/** Does every job for real, each in a sandbox of its own. `only` picks episodes by their ids. */
export function captureEpisodes(only = /./): Promise<Episode[]> {
  const [limit, extras] = [pLimit(4), toolchains()];
  const jobs = new Map<string, Promise<Episode[]>>();
  for (const stack of STACKS) {
    for (const [job, count] of JOBS.filter(([one]) => canDo(stack, one))) {
      for (let at = 1; at <= count; at++) {
        const id = `${stack.name}-${job}-${at}`;
        if (only.test(id))
          jobs.set(
            id,
            limit(() => captureOne(id, stack, job, extras)),
          );
      }
    }
  }
  return gather(jobs);
}
