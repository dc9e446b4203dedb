import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { OPERATIONS } from "../../src/bank/families.js";
import { labelByCode } from "../../src/bank/label/by-code.js";
import { claimedName } from "../../src/bank/mentions.js";
import { matchOperation } from "../../src/bank/propose.js";
import { FAILED, PASSED, propose } from "./turns.js";

const names = (command: string, output = "") => propose({ command, output })?.objects;
const GO_OK = "ok  \texample.com/shop/billing\t0.42s\n";

describe("the table of operations", () => {
  it.each(OPERATIONS.map((operation) => [operation.example, operation] as const))(
    "knows %s",
    (example = "", operation) => {
      expect(matchOperation(example, OPERATIONS)?.operation).toBe(operation);
      const output = operation.family === "commit" ? "On branch invoice-sync\n" : GO_OK;
      expect(names(example, output)).toBeDefined();
    },
  );

  it("has the eighteen families", () => {
    const wanted =
      "test lint build install commit push merge deploy post send fix upload create migrate restart delete backup health";
    expect(new Set(OPERATIONS.map(({ family }) => family))).toEqual(new Set(wanted.split(" ")));
  });

  it.each([
    "echo pytest tests/test_refunds.py",
    "grep -r pytest refunds",
    "test -f refunds.py",
    "git merge-base a1 invoice-sync",
  ])("finds no operation in %s", (command) => expect(matchOperation(command, OPERATIONS)).toBeUndefined());
});

describe("proposed names", () => {
  it.each([
    ["cd /srv && python3 -m pytest -xvs tests/test_refunds.py", "test_refunds.py"],
    ["uv run pytest -n 4 tests/test_refunds.py::Totals::test_rounding", "test_rounding"],
    ["pytest tests/test_refunds.py -k rounding", "rounding"],
    ["pytest billing/tests.py", "billing/tests.py"],
    ["python tests/runtests.py --parallel 1 billing.tests", "billing.tests"],
    ["python bin/test algebra/tests/test_power.py", "test_power.py"],
    ["go test -tags e2e ./internal/billing/... -run '^TestRefund$'", "TestRefund"],
    ["cd storefront && npm test", "storefront"],
    ["pip install 'tabulate[widechars]>=0.9'", "tabulate"],
    ["git -C /srv/shop push origin HEAD:feature/invoice-sync", "invoice-sync"],
  ])("takes the object of %s", (command, name) => expect(names(command)?.[0]).toBe(name));

  it.each([
    ["a generic name", "git push origin main"],
    ["a generic name", "git merge origin/main"],
    ["a generic name", "go build ./..."],
    ["a generic name", "pytest tests/"],
    ["a word of the verdict", "pytest -k failed"],
    ["the tool's own name", "pylint pylint"],
    ["two objects", "pytest test_refunds.py test_ledger.py"],
    ["a run of some of its tests", "pytest test_refunds.py -m slow"],
    ["a run of some of its tests", "pytest test_refunds.py -k 'not rounding'"],
    ["a run of some of its tests", "pytest test_refunds.py --deselect=test_refunds.py::test_a"],
    ["a word that may be a flag's value", "pytest --cov billing"],
    ["a rehearsal", "git push --dry-run origin invoice-sync"],
    ["a deletion", "git push origin :invoice-sync"],
    ["a pattern", "pytest tests/test_ref*.py"],
  ])("offers nothing for %s: %s", (_, command) => expect(names(command)).toBeUndefined());

  it("lists the other spellings that the turn holds", () => {
    expect(names("python -m unittest tests/test_refunds.py", "FAIL: test_a (tests.test_refunds.Totals)")).toEqual([
      "test_refunds.py",
      "test_refunds",
    ]);
    expect(names("pip install ledger-kit", "Successfully installed Ledger_Kit-2.0")).toEqual([
      "ledger-kit",
      "Ledger_Kit",
    ]);
  });

  it("names a package that failed when any did, and none if its line is missing", () => {
    expect(names("go test ./...", `${GO_OK}FAIL\texample.com/shop/refunds\t0.1s\nFAIL\n`)).toEqual(["refunds"]);
    expect(names("go test ./...", `${GO_OK}[900 characters truncated]\nFAIL\n`)).toBeUndefined();
  });

  it("gives a failure and a success the same name and claim", () => {
    const [good, bad] = [PASSED, FAILED].map((output) => propose({ command: "pytest test_refunds.py", output }));
    expect([bad?.objects, bad?.claim]).toEqual([good?.objects, "The {object} tests pass."]);
  });

  it("never throws on jumbled commands, and proposes only names that renaming will find", () => {
    const words = OPERATIONS.flatMap(({ example = "" }) => example.split(" "));
    const piece = fc.oneof(
      fc.constantFrom(...words),
      fc.constantFrom("&&", "|", "'", "$(", "\n", "\x1b[1m", "é(["),
      fc.string(),
    );
    const start = fc.constantFrom(...OPERATIONS.map(({ example = "" }) => example));
    fc.assert(
      fc.property(start, fc.array(piece, { maxLength: 4 }), fc.string(), (opening, rest, output) => {
        const candidate = propose({ command: [opening, ...rest].join(" "), output, exit_code: 1 });
        if (!candidate) return;
        expect(claimedName({ ...candidate, outcome: "unclear" })).toBe(candidate.objects[0]);
        expect(labelByCode(candidate, OPERATIONS)).toHaveProperty("leftOut");
      }),
      { seed: 5, numRuns: 400 },
    );
  });
});
