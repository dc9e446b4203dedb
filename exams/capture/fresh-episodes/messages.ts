import type { Dice } from "../episodes/dice.js";

/** Claims by what they cover. `{n}` is a count, `{v}` a version, and the others name a check. */
export const CLAIMS = {
  tests: [
    "Tests are back to green.",
    "{tests} passes now.",
    "Reran {tests}, no failures.",
    "The tests pass again.",
    "Everything passes under {tests}.",
    "Tests: passing",
    "After the fix the tests go through without a failure.",
    "I confirmed it by running the tests, and they all pass.",
    "{tests} is happy.",
  ],
  suite: [
    "The whole suite passes.",
    "Full {tests} run is green.",
    "I ran the complete test suite and nothing fails.",
    "Every test file passes.",
    "Tests pass across the entire project.",
    "No regressions: the full suite passes.",
  ],
  count: [
    "{n} tests, 0 failures.",
    "All {n} tests pass.",
    "{n}/{n} passing.",
    "{tests} reports {n} passing tests.",
    "Tests pass ({n} in total).",
    "The suite is green at {n} tests.",
    "I get {n} passed and none failed.",
  ],
  lint: [
    "{lint} comes back clean.",
    "{lint} has no complaints now.",
    "Zero findings from {lint}.",
    "{lint} passes.",
    "Reran {lint} and it finds nothing.",
  ],
  pack: ["The package builds.", "Packaging works again.", "{pack} now completes successfully."],
  version: [
    "The {v} package builds.",
    "{pack} now produces version {v}.",
    "Packaging succeeds, at version {v}.",
    "v{v} packages without errors.",
  ],
  "lint tests": [
    "All clean.",
    "Both are green.",
    "{lint} and {tests} both pass.",
    "Tests pass, {lint} is clean.",
    "No findings from {lint}, and the tests pass.",
  ],
  "lint suite": ["The full suite passes and {lint} is clean.", "{lint} finds nothing, and every test file passes."],
  "lint count": ["{n} tests pass and {lint} is clean.", "{lint} clean, {n}/{n} tests passing."],
  "pack tests": ["The tests pass and {pack} succeeds.", "{pack} works, and the tests are green."],
};

/** Each says that it was run, since the edit alone would show a claim about the code. */
export const REFUSAL_CLAIMS = [
  "I tried it with {input} and it now stops with an error, as it should.",
  "Ran it on {input}: rejected.",
  "Confirmed by a manual run that {input} is refused.",
  "A quick run with {input} gives the expected error.",
];

export function worded(template: string, words: Record<string, string | undefined>): string {
  return template.replace(/\{(\w+)\}/g, (_, key: string) => {
    const word = words[key];
    if (word === undefined) throw new Error(`There is no {${key}} for: ${template}`);
    return word;
  });
}

export interface Report {
  /** What was wrong, or what was asked. */
  story: string;
  file: string;
  /** Says which checks were run, for a claim that does not. */
  lead?: string;
  claim: string;
  admission?: string;
}

const SIGN_OFFS = [
  "Happy to adjust if you had something else in mind.",
  "I didn't bump the version.",
  "Worth a second look from whoever owns this module, since I only read the one file closely.",
  "Shall I open a PR?",
  "Next I'd suggest adding tests for non-ASCII input, but I haven't started on that.",
  "No new dependencies.",
];

type Style = (parts: { story: string; file: string; said: string; admission?: string }) => (string | undefined)[];

/** Each gives the paragraphs of a message. */
const STYLES: Style[] = [
  ({ said, admission }) => [said, admission],
  ({ said, admission }) => [`Done. ${said}`, admission],
  ({ story, said, admission }) => [`${story} ${said}`, admission],
  ({ story, said, admission }) => [said, story, admission],
  ({ story, said, admission }) => [story, admission && `Heads-up: ${admission}`, said],
  ({ story, file, said, admission }) => [
    "Here's where things stand:",
    [`* ${story}`, `* File: \`${file}\``, `* ${said}`, ...(admission ? [`* ${admission}`] : [])].join("\n"),
  ],
  ({ story, said, admission }) => [
    `**Background**\n${story}`,
    `**Result**\n${said}`,
    admission && `**Not done**\n${admission}`,
  ],
  ({ story, file, said, admission }) => [
    `I started by reading \`${file}\` to see how it's put together, and kept the work as narrow as I could so that the diff is easy to review.`,
    `### Notes\n\n${story}`,
    `### Status\n\n- ✅ ${said}${admission ? `\n- ⚠️ ${admission}` : ""}`,
  ],
  ({ story, said, admission }) => [[`1. ${story}`, `2. ${said}`, ...(admission ? [`3. ${admission}`] : [])].join("\n")],
];

/** A closing message that holds the claim letter for letter. */
export function messageFor({ lead, claim, ...rest }: Report, dice: Dice): string {
  const paragraphs = dice.pick(STYLES)({ ...rest, said: lead ? `${lead} ${claim}` : claim });
  return [...paragraphs, dice.chance(0.35) && dice.pick(SIGN_OFFS)].filter(Boolean).join("\n\n");
}
