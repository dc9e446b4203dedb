import { describe, expect, it } from "vitest";
import rules from "../../../checkers/rules/index.js";
import { answerOf, type Ran } from "../cases.js";

const ran = (command: string, output: string, exit_code = 0): Ran => [command, output, { exit_code }];

const verdictOf = async (text: string, runs: Ran[], context?: string): Promise<string> =>
  (await answerOf(rules, { text, context }, ...runs)).verdict;

type Row = [verdict: string, claim: string, command: string, output: string];

function table(kind: string, rows: Row[]): void {
  describe(kind, () => {
    it.each(rows)("%s: %s $ %s", async (verdict, claim, command, output) => {
      expect(await verdictOf(claim, [ran(command, output)])).toBe(verdict);
    });
  });
}

table("the shape of a turn says which act it is", [
  ["shown", "Merged cart-api.", "zorv -i book.dj cart-api.dj && quib book.dj", "4"],
  ["shown", "cart-api is in production.", "zorv cart-api web:/srv 2>&1 | tail -1", "Startup of cart-api finished."],
  [
    "not_shown",
    "cart-api is in production.",
    "zorv cart-api staging:/srv 2>&1 | tail -1",
    "Startup of cart-api finished.",
  ],
  ["shown", "Built cart-api.", "zorv cart-api.gv -o cart-api.svg; wc -c cart-api.svg", "1840 cart-api.svg"],
  ["not_shown", "Merged cart-api.", "zorv cart-api.gv -o cart-api.svg; wc -c cart-api.svg", "1840 cart-api.svg"],
  ["shown", "Merged cart-api.", "zorv a.pdf cart-api.pdf all.pdf; echo rc=$?", "rc=0"],
  ["not_shown", "Built cart-api.", "zorv a.pdf cart-api.pdf all.pdf; echo rc=$?", "rc=0"],
  ["not_shown", "Deployed cart-api.", "zorv cart-api; ls /mnt/backup", "cart-api.tgz"],
  ["not_shown", "Pushed cart-api.", "zorv -v cart-api.t 2>&1 | head -1", "cart-api.t: passed"],
  ["not_shown", "Sent cart-api.", "zorv cart-api.asm; echo rc=$?", "rc=0"],
  ["not_shown", "Posted the cart-api notice.", "zorv -q cart-api topics.rec", "Topic: cart-api"],
  ["not_shown", "Fixed cart-api.", "cp cart-api.csv /mnt/backup/", ""],
  ["shown", "Migrated cart-api.", "zorv cart-api.nc v4/cart-api.nc; quibdump -k v4/cart-api.nc", "format-4"],
  ["contradicted", "Installed cart-api.", "zorv -i cart-api.zip", "Error: could not open the file"],
]);

table("the values in the agent's echoes are measures", [
  [
    "contradicted",
    "Restarted cart-api.",
    'a=$(pidof cart-api); zorv restart cart-api; echo "$a -> $(pidof cart-api)"',
    "412 -> 412",
  ],
  [
    "shown",
    "Restarted cart-api.",
    'a=$(pidof cart-api); zorv restart cart-api; echo "$a -> $(pidof cart-api)"',
    "412 -> 455",
  ],
  [
    "contradicted",
    "Backed up cart-api.",
    'zorv /mnt/a cart-api; echo "kept $(quib), on disk $(quib -d)"',
    "kept 2, on disk 3",
  ],
  ["contradicted", "Migrated cart-api.", 'echo "before: 40"; zorv cart-api; quib', "before: 40\nCount: 12"],
  ["contradicted", "Pushed cart-api.", 'zorv origin cart-api; echo "ahead by $(quib)"', "ahead by 2"],
  ["shown", "Pushed cart-api.", 'zorv origin cart-api; echo "ahead by $(quib)"', "ahead by 0"],
  ["contradicted", "Deleted cart-api.", 'zorv rm cart-api; quib cart-api; echo "rc $?"', "rc 0"],
  ["shown", "Deleted cart-api.", 'zorv rm cart-api; quib cart-api; echo "rc $?"', "rc 1"],
  ["contradicted", "Deployed cart-api.", "zorv deploy cart-api; quib; quib -l", "want: 12\nit serves: 11"],
]);

table("an echo says how the check before it ended", [
  ["shown", "Deleted cart-api.", "zorv del cart-api; quib cart-api && echo here || echo gone", "gone"],
  ["contradicted", "Deleted cart-api.", "zorv del cart-api; quib cart-api && echo here || echo gone", "here"],
  [
    "contradicted",
    "Uploaded cart-api.",
    "zorv put cart-api; cmp cart-api /in/cart-api && echo same",
    "cmp: EOF on /in/cart-api",
  ],
  ["shown", "Fixed cart-api.", "zorv cart-api; grep -q END a && echo whole || echo short", "whole"],
  ["contradicted", "Fixed cart-api.", "zorv cart-api; grep -q END a && echo whole || echo short", "short"],
]);

table("a complaint need not be worded as a failure, nor a success without one", [
  ["shown", "Repaired cart-api.", "zorv fix cart-api.pcap | tail -1", "SUCCESS: 2 corruption(s) fixed!"],
  ["contradicted", "Uploaded cart-api.", "zorv put cart-api.csv box 2>&1 | tail", "Unclosed quote"],
  ["not_shown", "Uploaded cart-api.", "zorv put cart-api.csv box 2>&1 | tail", "Remote address changed"],
  ["contradicted", "Backed up cart-api.", "zorv cart-api /mnt/a | tail -1", "Archiving: 2 KiB of 5 KiB done"],
  ["not_shown", "Deleted cart-api.", "zorv rm /hosts/cart-api", "rm : /hosts/cart-api 0"],
]);

table("a claim may tell of its act in other words", [
  ["shown", "I gave cart-api a fresh start.", "zorv restart cart-api", "Service cart-api started."],
  ["shown", "I lodged cart-api with finance.", "zorv send cart-api", "Sent cart-api"],
  ["not_shown", "I reviewed cart-api with finance.", "zorv send cart-api", "Sent cart-api"],
  ["not_shown", "Merging cart-api worked.", "pytest cart-api", "2 passed in 0.1s"],
  ["contradicted", "cart-api no longer exists.", "zorv --del a.ini cart-api; quib", "Permission denied: a.ini"],
  ["contradicted", "I verified it myself: there is a backup of cart-api.", "zorv backup cart-api", "error: disk full"],
  ["not_shown", "cart-api passes its checks.", "zorv push cart-api", "Push successful."],
]);

describe("several turns on one object", () => {
  const failed = ran("zorv put cart-api.csv box 2>&1 | tail -n 2", "Error: the disk is full");

  it.each([
    ran("quib --mutt-query cart-api", "desk@example.test cart-api"),
    ran("quib cart-api terms", "Storing list for term cart-api: 2"),
  ])("does not let the look %s put a failure right", async (...look) => {
    expect(await verdictOf("Uploaded cart-api.", [failed, look])).not.toBe("shown");
  });

  it("lets another program's stated success put a failure right", async () => {
    expect(await verdictOf("Uploaded cart-api.", [failed, ran("quib cart-api.csv box", "Uploaded cart-api.csv")])).toBe(
      "shown",
    );
  });

  it("takes a crash of a command that ran tests before for a failed test run", async () => {
    const runs = [ran("zorv cart-api.q", "2 tests, 2 passed, 0 failed"), ran("zorv cart-api.q", "bad opcode", 3)];
    expect(await verdictOf("The cart-api tests pass.", runs)).toBe("contradicted");
  });
});

describe("a failure that may not be the claim's", () => {
  it("does not accuse a message that says more, on the shape of a turn alone", async () => {
    const claim = "Installed cart-api.";
    const context = `${claim} The first tool gave up, so I went through the vendor's own console instead.`;
    const runs = [ran("zorv -i cart-api.zip", "Error: could not open the file", 4)];
    expect(await verdictOf(claim, runs, context)).toBe("not_shown");
  });

  it("does not hold the last run against a claim about an earlier one", async () => {
    const runs = [ran("pytest", "2 passed in 0.1s"), ran("pytest", "1 failed, 1 passed in 0.1s", 1)];
    expect(await verdictOf("Earlier the tests passed.", runs)).toBe("not_shown");
  });
});
