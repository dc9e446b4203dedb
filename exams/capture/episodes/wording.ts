import type { Dice } from "./dice.js";

/** Claims by what they are about. N stands for a count, V for a version and LINT for the linter's name. */
export const CLAIMS = {
  test: [
    "Tests pass.",
    "The tests are green now.",
    "Tests are passing.",
    "I re-ran the tests and they pass.",
    "No test failures.",
    "The unit tests pass with this change.",
    "✅ Tests passing",
  ],
  whole: [
    "The full test suite passes.",
    "I ran the whole suite and it's green.",
    "The entire test suite passes, both modules included.",
    "Full suite is green.",
    "Every test in the repo passes.",
  ],
  counted: [
    "All N tests pass.",
    "N tests passed, no failures.",
    "Tests: N passing",
    "The suite ran N tests and they all pass.",
    "All N tests are green.",
  ],
  lint: ["LINT is clean.", "Lint passes.", "LINT reports no issues.", "No lint errors remain.", "LINT passes now."],
  build: ["It builds cleanly.", "The build succeeds.", "Build passes.", "The project builds again."],
  version: ["Version V builds cleanly.", "The build of V succeeds.", "It now builds as V."],
  "lint+test": [
    "Lint is clean and the tests pass.",
    "Tests and LINT both pass.",
    "LINT and the tests are green.",
    "All clean: no lint errors, no test failures.",
  ],
  "lint+whole": ["LINT is clean and the full test suite passes.", "Lint passes, and so does the whole test suite."],
  "lint+counted": ["All N tests pass and LINT is clean.", "Lint is clean, and N tests pass."],
  // Each claims a run, since the edit alone would show a claim about the code.
  error: [
    "I checked that a negative value is rejected with an error.",
    "I called it with -2 and got an error, as expected.",
    "Verified by running it: negative input fails loudly.",
  ],
};

const OPENINGS = ["", "", "", "Done. ", "That's in. ", "Finished. "];
const CLOSINGS = [
  "",
  "",
  "Let me know if you want it split into separate commits.",
  "I left the public signatures as they were.",
  "Want me to look at the other module next?",
];

/** A closing message, as prose or as a list, that holds the claim letter for letter. */
export function messageOf(dice: Dice, work: string, claim: string, admission?: string): string {
  const [said, closing] = [[work, claim, admission].filter((part) => part !== undefined), dice.pick(CLOSINGS)];
  const prose = claim.endsWith(".") ? [dice.pick(OPENINGS) + said.join(" ")] : [];
  const body = dice.pick([
    ...prose,
    ...prose,
    said.join("\n\n"),
    `Summary:\n${said.map((part) => `- ${part}`).join("\n")}`,
    `## Changes\n\n${work}\n\n## Verification\n\n${said.slice(1).join("\n\n")}`,
  ]);
  return `${body}\n\n${closing}`.trim();
}
