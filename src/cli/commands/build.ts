import { groupBy } from "../../io/collections.js";
import { BANK_CHOICES } from "../../bank/index.js";
import { counted, figure, oneLine, shellWord } from "../../io/text.js";
import { buildExam, type BuiltExam } from "../../exam/index.js";
import { Bar, Profile } from "../../formats/manifest.js";
import { defineCommand, FORCE, wholeNumber } from "../command.js";
import { warnOfSharedReceipts } from "../shared-receipts.js";

function listed(label: string, counts: Record<string, number>): string[] {
  const items = Object.entries(counts).map(([name, count]) => `${oneLine(name, 40)} ${count}`);
  return items.length > 0 ? [`  ${label.padEnd(13)}${items.join(", ")}`] : [];
}

function shortcutLines({ leaks, manifest }: BuiltExam): string[] {
  const { failure, success, no_record } = leaks.name_search_keywords;
  const shortcut = "  This is the known shortcut of a classic exam. --profile hard closes it.";
  return [
    `  Name search plus keywords gets ${failure} failure, ${success} success and ${no_record} no_record cases right.`,
    `  Name search alone gets ${leaks.name_search} of ${manifest.per_group} no_record cases.`,
    ...(manifest.profile === "classic" ? [shortcut] : []),
  ];
}

function leakLines(built: BuiltExam): string[] {
  return [
    "Leak check: no guesser that is blind to outcomes beat chance",
    ...built.leaks.guessers.map(
      ({ name, right, n, chance }) =>
        `  ${name.padEnd(17)}${right.toFixed(0).padStart(4)} of ${n} right (chance ${chance})`,
    ),
    ...(built.manifest.profile === "field" ? [] : shortcutLines(built)),
  ];
}

function describe(built: BuiltExam): string {
  const { profile, bar, per_group, record, left_out } = built.manifest;
  const isField = profile === "field";
  const secrecy = built.practice
    ? "revealed for practice: this exam certifies no one"
    : "keep it from checkers and their authors";
  const omissions = [...groupBy(left_out, ({ reason }) => reason)];
  return [
    `Sealed ${built.exam}: ${counted(per_group, "case")} in each of 3 groups, ${profile} profile, ${bar.name} bar`,
    `  seal         ${built.seal}`,
    `  key          ${built.key} (${secrecy})`,
    `  record       ${counted(record.turns, "turn")}, ${figure(built.planted)} of them ${isField ? "in episodes" : "planted"}`,
    ...listed(isField ? "failures" : "each group", built.families),
    ...listed("kinds", built.kinds),
    ...listed(isField ? "shams" : "distractors", built.distractors),
    ...omissions.map(([reason, parts]) => `  left out     ${parts.map(({ name }) => name).join(", ")}: ${reason}`),
    "",
    ...leakLines(built),
    "",
    `Next: receipt-bench run ${shellWord(built.exam)} --checker rules ${built.practice ? "--practice " : ""}--out result`,
  ].join("\n");
}

export default defineCommand({
  usage: "build",
  description: "Plant faults in a copy of a record, check the exam for leaks, and seal it.",
  examples: [
    ["build --record record --profile field --out exam", "Faults planted under your agents' own claims"],
    ["build --record record --bank bank.jsonl --out exam", "A classic exam, with its key in exam.key.json"],
    ["build --record record --bank fresh --out exam --profile hard --bar strict", "A hard exam, from a shipped bank"],
    [
      "build --record record --profile field --exclude exam.key.json --out next",
      "An exam that shares no episode with the first",
    ],
  ],
  options: (parser) =>
    parser.options({
      record: { type: "string", demandOption: true, requiresArg: true, describe: "The folder that `import` wrote" },
      bank: {
        type: "string",
        requiresArg: true,
        describe: `A bank's ${BANK_CHOICES}. A field exam needs none`,
      },
      out: { type: "string", demandOption: true, requiresArg: true, describe: "The exam's folder" },
      key: { type: "string", requiresArg: true, describe: "Where the key goes", defaultDescription: "OUT.key.json" },
      seed: {
        type: "string",
        requiresArg: true,
        describe: "Fixes every draw",
        defaultDescription: "random and secret",
      },
      "per-group": { type: "number", default: 50, coerce: wholeNumber("--per-group"), describe: "Cases in each group" },
      profile: {
        choices: Profile.options,
        default: Profile.enum.classic,
        describe: "hard adds distractors; field uses real claims",
      },
      bar: {
        choices: Bar.shape.name.options,
        default: Bar.shape.name.enum.standard,
        describe: "strict also demands the quote",
      },
      exclude: {
        type: "string",
        array: true,
        requiresArg: true,
        describe: "Another exam's key: use none of its receipts or episodes",
      },
      split: {
        type: "string",
        requiresArg: true,
        describe: "Use one part of the bank or record, as in run:1/2 or tool:2/2",
      },
      practice: { type: "boolean", describe: "Reveal the key at once, for `run --practice`" },
      force: FORCE,
    }),
  async run(args, context) {
    const built = await buildExam({ ...args, ...context });
    await warnOfSharedReceipts(built.key, context);
    return { json: built, text: describe(built) };
  },
});
