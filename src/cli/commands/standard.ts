import { createInterface } from "node:readline";
import { BenchError } from "../../io/errors.js";
import { oneLine, printable, shellWord } from "../../io/text.js";
import {
  approve,
  checkStandard,
  formatCheck,
  formatProposal,
  formatSealing,
  formatStatus,
  initStandard,
  sealEvidence,
  standardStatus,
  type Proposal,
} from "../../standard/index.js";
import { defineCommand, defineGroup, EXIT, FORCE } from "../command.js";

const FILE = { type: "string", default: "evidence.json", describe: "The standard and its claims, as JSON" } as const;
const CLAIM = { type: "string", requiresArg: true, describe: "The claim_id of one claim" } as const;

const check = defineCommand({
  usage: "check [file]",
  description: "Apply the five checks, M1 to M5. It writes nothing.",
  examples: [["standard check evidence.json", "Exit 0 if clean, 1 with findings, 2 if unreadable"]],
  options: (parser) => parser.positional("file", FILE),
  async run({ file }, context) {
    const json = await checkStandard(file, context);
    return { json, text: formatCheck(json), exit: json.findings.length > 0 ? EXIT.finding : EXIT.fine };
  },
});

const init = defineCommand({
  usage: "init [file]",
  description: "Write a starting point, and a snippet for AGENTS.md.",
  examples: [['standard init --owner "$(git config user.name)"', "Write evidence.json and evidence.agents.md"]],
  options: (parser) =>
    parser
      .positional("file", FILE)
      .option("owner", { type: "string", requiresArg: true, describe: "The person who answers for the standard" })
      .option("force", FORCE),
  async run({ file, owner, force }) {
    const json = await initStandard(file, { owner, force });
    const lines = [
      `Wrote ${json.file} and ${json.snippet}. Next:`,
      `  1. ${owner === undefined ? "Put a person's name in place of each TODO, and fit" : "Fit"} the classes to your work.`,
      `  2. receipt-bench standard check ${shellWord(file)}`,
      `  3. receipt-bench standard approve ${shellWord(file)}`,
      `  4. cat ${shellWord(json.snippet)} >> AGENTS.md`,
    ];
    return { json, text: printable(lines.join("\n")) };
  },
});

const seal = defineCommand({
  usage: "seal [file]",
  description: "Record the sha256 of each claim's evidence files.",
  examples: [
    ["standard seal evidence.json", "Seal whatever is not sealed yet"],
    ["standard seal evidence.json --claim login-fix --force", "Seal one claim anew, after its evidence changed"],
  ],
  options: (parser) =>
    parser
      .positional("file", FILE)
      .option("claim", CLAIM)
      .option("force", { ...FORCE, describe: "Replace seals that no longer hold" }),
  async run({ file, claim, force }) {
    const json = await sealEvidence(file, { claim, force });
    const whole = json.claims.every(({ problems }) => problems.length === 0);
    return { json, text: formatSealing(json.file, json.claims), exit: whole ? EXIT.fine : EXIT.finding };
  },
});

const status = defineCommand({
  usage: "status [file]",
  description: "Say what may be said of each claim.",
  examples: [["standard status evidence.json", "Exit 1 if a claim says more than its evidence allows"]],
  options: (parser) => parser.positional("file", FILE),
  async run({ file }) {
    const json = await standardStatus(file);
    const exit = json.claims.some(({ overstated }) => overstated) ? EXIT.finding : EXIT.fine;
    return { json, text: formatStatus(json), exit };
  },
});

/** Anything but "yes" is a no, and so are Ctrl-C and Ctrl-D. */
function askOwner(proposal: Proposal): Promise<boolean> {
  console.error(`${formatProposal(proposal)}\n`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  return new Promise((resolve) => {
    terminal.on("close", () => resolve(false));
    terminal.question(`If you are ${oneLine(proposal.owner)} and approve this, type yes: `, (answer) => {
      resolve(answer.trim().toLowerCase() === "yes");
      terminal.close();
    });
  });
}

const approval = defineCommand({
  usage: "approve [file]",
  description: "Give the owner's yes to the standard or to a claim, in a terminal.",
  examples: [
    ["standard approve evidence.json", "Approve the owner and classes as they are now"],
    ["standard approve evidence.json --claim login-fix", "Approve one claim and its sealed evidence"],
  ],
  options: (parser) => parser.positional("file", FILE).option("claim", CLAIM),
  async run({ file, claim }) {
    if (!process.stdin.isTTY || !process.stderr.isTTY) {
      const next = "Ask the owner to run this command in their own terminal.";
      throw new BenchError("usage", "approve needs an interactive terminal, and refuses piped input", { next });
    }
    const given = await approve(file, { claim, confirm: askOwner });
    if (!given) return { json: { approved: false }, text: "Nothing was approved.", exit: EXIT.finding };
    const what = claim === undefined ? "the standard" : `claim ${oneLine(claim)}`;
    return { json: { approved: true, ...given }, text: `Approved ${what}, until it changes.` };
  },
});

export default defineGroup("standard", "Check claims against an evidence standard.", [
  check,
  init,
  seal,
  status,
  approval,
]);
