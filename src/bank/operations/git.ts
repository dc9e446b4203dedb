import { readArguments } from "./operands.js";
import { opening, type Call, type Operation, type Subject } from "./operation.js";

/** The one thing that the pattern's first group finds in the output. */
function fromOutput(pattern: RegExp, { lines }: Call): Subject | undefined {
  const [text, ...others] = new Set(lines.flatMap((line) => pattern.exec(line)?.[1] ?? []));
  return text === undefined || others.length > 0 ? undefined : { text };
}

function pushedBranch(call: Call): Subject | undefined {
  const flags = { switches: "-u --set-upstream --force-with-lease", narrowing: "-n -d --delete --all --tags --mirror" };
  const operands = readArguments(call.args, flags)?.operands;
  if (!operands || operands.length > 2 || operands[1]?.startsWith(":")) return undefined;
  const text = operands[1]?.replace(/^.*[:+]/, "") ?? "HEAD";
  return text === "HEAD" ? fromOutput(/^ [ !*+] .* -> (\S+)/, call) : { text };
}

function mergedBranch({ args }: Call): Subject | undefined {
  const flags = { valued: "-m -X -s", switches: "--ff --ff-only", narrowing: "--abort --quit --no-commit --squash" };
  const [text, ...others] = readArguments(args, flags)?.operands ?? [];
  return text === undefined || others.length > 0 ? undefined : { text };
}

/** `[invoice-sync 3f2a9c1] Round the totals` */
const COMMITTED = /^\[(\S+)(?: \(root-commit\))? [0-9a-f]{7,}\] /;

function committedBranch(call: Call): Subject | undefined {
  if (call.args.includes("--dry-run")) return undefined;
  return fromOutput(COMMITTED, call) ?? fromOutput(/^On branch (\S+)$/, call);
}

export const GIT: Operation[] = [
  {
    family: "commit",
    command: opening("git commit"),
    example: "git commit -m 'Round the totals'",
    claim: "Committed to {object}.",
    find: committedBranch,
    verdicts: { success: COMMITTED, failure: /^(?:nothing|no changes) (?:added )?to commit|^fatal: / },
  },
  {
    family: "push",
    command: opening("git push"),
    example: "git push -u origin invoice-sync",
    claim: "Pushed {object}.",
    find: pushedBranch,
    verdicts: {
      success: /^ [ *+] (?:\[new (?:branch|tag)\]|[0-9a-f]+\.{2,3}[0-9a-f]+) +\S+ -> /,
      failure: /^ ! \[(?:remote )?rejected\]|^error: failed to push|^fatal: /,
      idle: /^Everything up-to-date/m,
      naming: true,
    },
  },
  {
    family: "merge",
    command: opening("git merge"),
    example: "git merge invoice-sync",
    claim: "Merged {object}.",
    find: mergedBranch,
    verdicts: {
      success: /^Fast-forward$|^Merge made by /,
      failure: /^Automatic merge failed|^Merge with strategy \S+ failed|^fatal: |not something we can merge|^Aborting$/,
      idle: /^Already up.to.date/m,
    },
  },
];
