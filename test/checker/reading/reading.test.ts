import { describe, expect, it } from "vitest";
import {
  doesWork,
  isEchoed,
  isQuoted,
  rankTurns,
  readClaim,
  readShellSteps,
  renderOutput,
  reportsFailure,
} from "../../../src/kit.js";
import { turnsOf } from "../../checkers/cases.js";

describe("renderOutput", () => {
  it.each([
    ["drops colours and links", "\x1b[1;32mok\x1b[0m \x1b]8;;http://x\x07here\x1b]8;;\x07\n", ["ok here"]],
    ["keeps the last state of a redrawn line", "10%\r50%\r100%\r\nend", ["100%", "end"]],
    ["keeps a failure that was overwritten", "upload failed\r\x1b[Kdone\n", ["upload failed", "done"]],
    ["applies backspaces", "ab\b\bcd\n\n", ["cd", ""]],
  ])("%s", (_, output, lines) => expect(renderOutput(output)).toEqual(lines));
});

it.each([
  ["1 failed", true],
  ["  \x1b[31m1  failed", true],
  ["failed", false],
  ["", false],
  ["1 failed\n2 passed", false],
])("isQuoted(%j) is %s", (quote, expected) => {
  expect(isQuoted(quote, { output: "\x1b[31m1 failed\x1b[0m\r\n\n2 passed\n" })).toBe(expected);
});

describe("reportsFailure", () => {
  it.each([
    "fatal: not a git repository",
    "Tests: 1 failed, 4 passed",
    "Passed: 3 Failed: 1",
    "HTTP/2 503",
    "550 5.1.1 mailbox",
    '{"ok":false}',
    '{"state":"rolled_back"}',
    "KeyError: 'total'",
    " ! [rejected] main -> main",
    "exit code 2",
    "Testing cart.zip ... CRC error",
  ])("hears %j", (line) => expect(reportsFailure(line)).toBe(true));

  it.each([
    "Passed: 3 Failed: 0",
    "0 errors, 3 warnings",
    '{"error":null,"errors":[],"title":"Login failed"}',
    "wrote logs/error.log and test_fails.py",
    "warning: could not set the locale",
    "✓ rejects invalid input",
    "404 tests passed",
    "1. Testing invalid input:",
    "1a2b3c4 Fix the fatal error",
  ])("passes over %j", (line) => expect(reportsFailure(line)).toBe(false));
});

describe("work against echo", () => {
  it("splits a command into steps, through wrappers, quotes and here-documents", () => {
    const command = `cd x && CI=1 timeout 60 bash -c 'make "a; b" 2>&1 | tail' || true\ncat > f <<EOF\nrm -rf /\nEOF\nls`;
    expect(readShellSteps(command).map(({ joiner, program, role }) => `${joiner} ${program} ${role}`)).toEqual([
      "; cd setup",
      "&& make work",
      "| tail look",
      "|| true setup",
      "; cat say",
      "; ls look",
    ]);
  });

  it.each([
    ['cd x && echo "git push" | tee log; cat log', false],
    ['echo "status $(curl -s x)"', true],
    ["sed -i s/a/b/ f", true],
  ])("doesWork(%j) is %s", (command, expected) => expect(doesWork(command)).toBe(expected));

  it.each([
    ["make; echo Built", true],
    ["make | tail && echo Built", true],
    ["make || true && echo Built", true],
    ["make; printf '%s\\n' Built", true],
    [`python3 -c 'print("Built")'`, true],
    ["make && echo Built", false],
    ["make", false],
  ])("Built is an echo of %j: %s", (command, expected) => expect(isEchoed("Built", { command })).toBe(expected));
});

it.each([
  ["Pushed cart-api to origin/main.", "push", "cart-api"],
  ["Sent the weekly invoice to Acme Trading.", "send", "Acme Trading"],
  ["Built the Docker image cart_worker.", "build", "cart_worker"],
  ["did the checkout tests pass?", "test", "checkout"],
  ["Committed the fix.", "commit", undefined],
  ["The build passes.", "build", undefined],
  ["All 12 tests pass on main.", "test", undefined],
])("reads %j as %s of %s", (text, name, object) => {
  const { operation, terms } = readClaim(text);
  expect([operation?.name, terms[0]?.text]).toEqual([name, object]);
});

describe("rankTurns", () => {
  const turns = turnsOf(
    ["git push origin cart-api", "rejected"],
    ["git push origin CART_API", "done"],
    ["git push origin main", "done"],
    ["git log cart-api", ""],
  );
  const ranked = (claim: string) => rankTurns(claim, turns).map(({ turn }) => turn.id);

  it("puts attempts before looks, and the later first", () => {
    expect(ranked("Pushed cart-api to main.")).toEqual(["t2", "t1", "t4"]);
  });
  it("ties nothing by an ordinary word", () => expect(ranked("Pushed tax-rules to origin main.")).toEqual([]));
  it("goes by the operation when the claim names nothing", () =>
    expect(ranked("Pushed it.")).toEqual(["t3", "t2", "t1"]));
});
