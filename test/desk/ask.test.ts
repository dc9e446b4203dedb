import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { askQuestion } from "../../src/desk/ask/ask.js";
import { claimOfQuestion } from "../../src/desk/ask/question.js";
import { formatStatus } from "../../src/desk/ask/text.js";
import { importRecord } from "../../src/import/import.js";
import { cli, scratch } from "../support/cli.js";
import { checkerWith, claudeLog, FAILING, fileWith, PASSING, recordOf, RULES, RULES_FLAGS } from "./logs.js";

const LOG = `$ pytest tests/test_cart.py
===== 4 passed in 0.12s =====
$ pytest tests/test_checkout.py
tests/test_checkout.py F.
\u001b[31m===== 1 failed, 1 passed in 0.20s =====\u001b[0m
`;
const question = "did the checkout tests pass?";

it.each([
  ["did the checkout tests pass?", "The checkout tests passed."],
  ["Did you push fix-pass to main?", "I pushed fix-pass to main."],
  ["did the post build pass on main", "The post build passed on main."],
  ["Has the fix been pushed yet?", "The fix has been pushed."],
  ["was the login-page deployed to staging?", "The login-page was deployed to staging."],
  ["did the PR get merged?", "The PR was merged."],
  ["did the deploy fail?", "The deploy succeeded."],
  ["did the deploy work?", "The deploy worked."],
  ["did the login form work?", "The login form worked."],
  ["did any tests fail?", "All tests passed."],
  ["were there any test failures?", "All tests passed."],
  ["is the site down?", "The site is up."],
  ["The backup finished.", "The backup finished."],
])("reads %j as the claim %j", (asked, claim) => expect(claimOfQuestion(asked)).toBe(claim));

it.each(["why did it fail?", "did it deploy to staging or production?", "?"])("refuses %j", (asked) => {
  expect(() => claimOfQuestion(asked)).toThrow("cannot be answered");
});

it.each([
  ["cart", "Done", 0],
  ["checkout", "Failed", 1],
  ["payment", "Not shown", 1],
])("says of the %s tests: %s, and exits %i", async (name, answer, exit) => {
  const { code, stdout } = await cli(["ask", `did the ${name} tests pass?`, fileWith(LOG, "ci.log"), ...RULES_FLAGS]);
  expect([code, stdout.split("\n")[0]]).toEqual([exit, `${answer} (uncertified)`]);
});

it("gives the step, the exact line, and a link to that line of a terminal log", async () => {
  const path = fileWith(LOG.replaceAll("\n", "\r\n"), "ci #1.log");
  expect(await askQuestion({ ...RULES, question, path })).toMatchObject({
    answer: "failed",
    evidence: { step: 2, command: "pytest tests/test_checkout.py", line: "===== 1 failed, 1 passed in 0.20s =====" },
    link: `${pathToFileURL(path).href}#L5`,
  });
});

it("answers alike from a transcript and from its record, with the same sha256", async () => {
  const [path, out] = [fileWith(claudeLog([PASSING, FAILING, "All tests pass."])), join(scratch(), "record")];
  const { sha256 } = await importRecord([path], { out });
  const status = await askQuestion({ ...RULES, question, path });
  expect(status).toMatchObject({
    answer: "failed",
    record_sha256: sha256,
    evidence: { source: { file: path, line: 3 } },
  });
  expect(await askQuestion({ ...RULES, question, path: out })).toEqual(status);
  expect(await askQuestion({ ...RULES, question, path, at: "2026-01-05T08:00:00.5Z" })).toMatchObject({
    answer: "done",
  });
});

it("picks no side when agents' turns disagree, until one is named", async () => {
  const path = await recordOf({ ann: [FAILING], bob: ["Hello.", PASSING] });
  const both = await askQuestion({ ...RULES, question, path });
  expect([both.answer, both.agents?.map(({ answer }) => answer)]).toEqual(["not_shown", ["failed", "done"]]);
  expect(await askQuestion({ ...RULES, question, path, agent: "ANN" })).toMatchObject({ answer: "failed" });
  await expect(askQuestion({ ...RULES, question, path, agent: "claude" })).rejects.toThrow("any of 2 agents");
});

it("tells a checker's crash and an outage from not shown", async () => {
  const path = fileWith(LOG, "ci.log");
  const ask = (body: string) => cli(["ask", question, path, "--checker", checkerWith(body).checker, "--uncertified"]);
  expect(await ask('throw new Error("boom");')).toMatchObject({ code: 2, stdout: expect.stringMatching(/^No answer/) });
  expect(await ask('return { outage: "down" };')).toMatchObject({ code: 3, stdout: "" });
});

it("spells out the control characters of a command", async () => {
  const path = fileWith(claudeLog([{ ...FAILING, run: "pytest # \u001b]0;title\u0007" }]));
  expect(formatStatus(await askQuestion({ ...RULES, question, path }))).toContain("pytest # \\x1b]0;title\\x07");
});

const MIXED = `$ npm run test:e2e
Tests: 1 failed, 3 passed, 4 total
$ npm test
Tests: 12 passed, 12 total
$ git push origin fix-coupon
 * [new branch]      fix-coupon -> fix-coupon
$ npm test -- cart
Tests: 2 passed, 2 total
`;

it.each([
  ["did the e2e tests pass?", "failed", 1],
  // Not shown names the nearest run, if there is one.
  ["did the integration tests pass?", "not_shown", 4],
  ["did the unit tests pass?", "done", 4],
  ["was main pushed?", "not_shown", undefined],
  ["was fix-coupon pushed?", "done", 3],
  ["did the cart service tests pass?", "done", 4],
  ["did the deploy work?", "not_shown", undefined],
])("answers %j from no other work than its own", async (question, answer, step) => {
  const status = await askQuestion({ ...RULES, question, path: fileWith(MIXED, "ci.log") });
  expect([status.answer, status.evidence?.step]).toEqual([answer, step]);
});

it("uses rules when no checker is named, and still wants a certificate", async () => {
  const words = ["ask", question, fileWith(LOG, "ci.log")];
  expect(await cli(words)).toMatchObject({ code: 1, stderr: expect.stringContaining("rules has no certificate") });
  expect((await cli([...words, "--uncertified"])).stdout).toMatch(/^Failed/);
});

it("says so when a verdict rests on no real line", async () => {
  const checker = checkerWith('return { verdict: "shown", quote: "all good" };');
  const status = await askQuestion({ checker, uncertified: true, question, path: fileWith(LOG, "ci.log") });
  expect(formatStatus(status)).toContain("quoted no line");
});

it.each([
  [(log: string) => [log, question], "the question comes first"],
  [() => [question, "-"], "not stdin"],
  [(log: string) => [...question.split(" "), log], "Put quotes around"],
])("names a slip in the arguments: %#", async (words, hint) => {
  const { code, stderr } = await cli(["ask", ...words(fileWith(LOG, "ci.log")), ...RULES_FLAGS]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(hint)]);
});
