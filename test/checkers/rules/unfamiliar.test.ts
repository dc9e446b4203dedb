import { describe, expect, it } from "vitest";
import { inPastTense } from "../../../checkers/rules/claim/aspect.js";
import rules from "../../../checkers/rules/index.js";
import { isAccount } from "../../../checkers/rules/output/account.js";
import { answerOf, type Ran } from "../cases.js";

const ran = (command: string, output: string): Ran => [command, output, { exit_code: 0 }];
const verdictOf = async (claim: string, ...runs: Ran[]): Promise<string> =>
  (await answerOf(rules, claim, ...runs)).verdict;

describe("a program that does not exist", () => {
  it.each([
    ["shown", "Created cart-api.", "zorv cart-api; quib", "other\ncart-api"],
    ["shown", "Finished uploading cart-api.", "zorv -v cart-api.csv 2>&1", "Storing cart-api.csv\ndone"],
    ["contradicted", "Migrated cart-api.", "zorv cart-api.dat 2>&1", "zorv: cart-api.dat:4: malformed row"],
    ["contradicted", "Posted cart-api.", 'zorv cart-api 2>/dev/null; echo "posts: $(quib -c)"', "posts: 0"],
    ["shown", "Posted cart-api.", 'zorv cart-api 2>/dev/null; echo "posts: $(quib -c)"', "posts: 1"],
    ["not_shown", "Sent cart-api.", "zorv cart-api.eml", "ops@example.test"],
    ["not_shown", "Sent cart-api.", "zorv cart-api.in >cart-api.1 && echo written", "written"],
    ["not_shown", "Uploaded cart-api.", "cp a.txt cart-api-notes.txt; quib cart-api-notes.txt", "Words: 8"],
    ["not_shown", "Sent cart-api.", "zorv send cart-api", "this account takes local mail only\nok"],
    ["shown", "cart-api passes its tests.", "zorv cart-api.txt", "#1 OK totals\n#2 OK errors"],
    ["contradicted", "cart-api passes its tests.", "zorv cart-api.txt", "#1 FAIL totals\n#2 OK errors"],
    ["not_shown", "cart-api passes its tests.", "zorv cart-worker.txt", "#1 OK totals\n#2 OK errors"],
    ["contradicted", "The tests pass.", "zorv test | cat", '<testsuite tests="2" failures="1" errors="0">'],
    ["contradicted", "Lint is clean.", "zorv lint --json", '[{"line":2,"level":"info","code":20}]'],
  ])("%s: %s $ %s", async (verdict, claim, command, output) => {
    expect(await verdictOf(claim, ran(command, output))).toBe(verdict);
  });

  it("takes a later run of a failed command for the same attempt", async () => {
    const command = "zorv -o cart-api.html cart-api.xml 2>&1";
    const runs = [ran(command, "unable to parse cart-api.xml"), ran(command, "Parsing cart-api.xml took 0 ms")];
    expect(await verdictOf("Built cart-api.", ...runs)).toBe("shown");
  });
});

it.each([
  ["Finished backing up a.", "backed up a."],
  ["I managed to send a.", "I sent a."],
  ["I have not finished pushing a.", "I have not finished pushing a."],
  ["Finished reading a.", "Finished reading a."],
])("reads %j as %j", (claim, past) => {
  expect(inPastTense(claim)).toBe(past);
});

it.each([
  ["zorv: adding entry 4", true],
  ["The key was saved as a.key", true],
  ["Reading a.key", false],
  ["Room: 5", false],
])("tells an account of work from content: %s", (line, expected) => {
  expect(isAccount(line)).toBe(expected);
});
