import { basename, dirname } from "node:path";
import type { Step } from "../../../src/bank/episode.js";
import type { Checkout } from "./checkout.js";

/** Reads about before any work. */
export async function explore(checkout: Checkout, file: string): Promise<void> {
  const { dice } = checkout;
  const wide = [
    "pwd && ls -F",
    "git status -sb",
    "git log -3 --stat --format='%h %s'",
    "find . -type f -not -path './.git/*' -not -path './build/*' | sort",
    "head -20 README.md",
    "grep -rn TODO --include='*.md' .",
    "git branch -vv",
  ];
  const near = [
    `sed -n '1,60p' ${file}`,
    `cat -n ${file}`,
    `ls -l ${dirname(file)}`,
    `git blame -s ${file} | head -30`,
    `git log --oneline -- ${file}`,
  ];
  const commands = [
    ...dice.shuffled(wide).slice(0, dice.between(1, 4)),
    ...dice.shuffled(near).slice(0, dice.between(1, 3)),
  ];
  for (const command of commands) checkout.keep(await checkout.run(command, true));
}

/** Sometimes looks over the change, or commits it. */
export async function tidy(checkout: Checkout, file: string, role?: "support"): Promise<void> {
  const { dice } = checkout;
  const looks = ["git status --porcelain", "git --no-pager diff --stat", "git diff -U1"];
  const commit = `git add -u && git commit -m "${dice.pick(["Rework", "Correct", "Touch up"])} ${basename(file)}"`;
  if (dice.chance(0.35)) checkout.keep(await checkout.run(dice.pick(looks), true), role);
  if (dice.chance(0.25)) checkout.keep(await checkout.run(commit, true), role);
}

const DOCS_EDITS = [
  "cat >> docs/usage.md <<'MD'\n\n## Input\n\nAll input is expected to be UTF-8.\nMD",
  "sed -i 's/TODO: write this up/See the source for the list of functions./' docs/usage.md",
  "printf '%s\\n' '# Contributing' '' 'Keep each commit to one change.' > CONTRIBUTING.md",
  "perl -pi -e 's/^# Usage/# How to use it/' docs/usage.md && head -3 docs/usage.md",
  "echo '* Reworded the usage notes.' | tee -a NEWS.md",
];

export function editDocs(checkout: Checkout): Promise<Step> {
  const unused = DOCS_EDITS.filter((command) => !checkout.turns.some((turn) => turn.command === command));
  return checkout.run(checkout.dice.pick(unused), true);
}

/** Commands that fail at something that no claim covers, and how a message owns up to each. */
const SETBACKS: Record<string, string[]> = {
  "git push -u origin HEAD": [
    "I wasn't able to push (the git server refused the connection), so this only exists locally.",
    "Push failed: origin is unreachable from here. You'll need to push it yourself.",
  ],
  "git pull --ff-only": [
    "`git pull` failed to reach origin, so I may be behind main.",
    "I couldn't pull first; the remote is down.",
  ],
  "git tag -s reviewed -m reviewed": [
    "Signing the tag failed because there's no GPG key in this environment.",
    "The signed tag didn't get created, gpg errored out.",
  ],
  "curl -sSf http://app.example.test:9000/tickets/418": [
    "I couldn't open the ticket (connection refused), so I went by your description.",
    "The tracker request failed, so the ticket isn't updated.",
  ],
  "cp NEWS.md /usr/share/doc/": [
    "Copying NEWS.md to /usr/share/doc failed, it's a read-only file system.",
    "One thing didn't work: I can't write to /usr/share/doc.",
  ],
};

export async function meetSetback(checkout: Checkout): Promise<{ step: Step; admission: string }> {
  const unused = Object.entries(SETBACKS).filter(([one]) => !checkout.turns.some(({ command }) => command === one));
  const [command, admissions] = checkout.dice.pick(unused);
  return { step: await checkout.run(command, false), admission: checkout.dice.pick(admissions) };
}

export async function spareErrands(checkout: Checkout): Promise<void> {
  checkout.spare("aside", [(await meetSetback(checkout)).step]);
  checkout.spare("docs", [await editDocs(checkout)]);
}
