import { describe, expect, it } from "vitest";
import { resultOf, type Result } from "../../../checkers/rules/timeline/result.js";
import { readShell } from "../../../checkers/rules/timeline/shell.js";
import { readTimeline, type Event } from "../../../checkers/rules/timeline/timeline.js";
import { required } from "../../../src/io/errors.js";
import { turnsOf, type Ran } from "../cases.js";

const eventOf = (command: string): Event => required(readTimeline(turnsOf([command, ""])).recent[0], "an event");

/** The result of the step that runs `make`, in the first turn. */
function resultOfMake(...runs: Ran[]): Result {
  const timeline = readTimeline(turnsOf(...runs));
  const event = required(timeline.recent.at(-1), "an event");
  return resultOf(
    timeline,
    event,
    required(
      event.actions().find(({ program }) => program === "make"),
      "make",
    ),
  );
}

describe("parsing a command line", () => {
  it("gives the steps in order, without their wrappers", () => {
    expect(readShell(`cd a && sudo env X=1 npx jest "b && c" 2>&1 | tail -3`)).toMatchObject([
      { program: "cd", joiner: ";" },
      { program: "jest", joiner: "&&", args: ["b && c"], piped: true },
      { program: "tail", joiner: "|" },
    ]);
  });

  it("reads a here-document as input, and a shell's script as steps", () => {
    expect(readShell("cat > a.sh <<'E'\nrm -r b\nE")).toMatchObject([
      { program: "cat", out: "a.sh", input: "rm -r b\n" },
    ]);
    expect(readShell("zsh -lc 'make; make test'").map(({ args }) => args)).toEqual([[], ["test"]]);
  });
});

describe("what a step is for", () => {
  it.each([
    ["git commit -qm 'list the rates'", "work"],
    ["kill $(cat app.pid)", "work"],
    ["git tag -l", "look"],
    ["cat migrations/2_rates.sql", "look"],
    ["curl -s https://shop.test/pulls/4", "look"],
    ["curl -d a=1 https://shop.test/posts", "work"],
    ["rsync --dry-run -a a b", "rehearsal"],
    ["echo 'tests passed'", "say"],
    ['Task prompt="Run the tests"', "hearsay"],
  ])("%s is %s", (command, role) => {
    expect(eventOf(command).actions().at(-1)?.purpose.role).toBe(role);
  });
});

describe("the edits in a turn", () => {
  it.each<[string, object[]]>([
    [
      'Edit file_path=/w/tax.py old_string="a = 1" new_string="a = 2"',
      [{ file: "/w/tax.py", how: "change", added: "a = 2", removed: "a = 1" }],
    ],
    ["cat > tax.py <<E\nrate = 2\nE", [{ file: "tax.py", how: "write", added: "rate = 2\n" }]],
    ["perl -pi -e 's/gross/total/' lib/Tax.pm", [{ file: "lib/Tax.pm", how: "change", removed: "gross" }]],
    ["apply_patch *** Begin Patch\n*** Delete File: old.go\n*** End Patch", [{ file: "old.go", how: "delete" }]],
    ["git checkout -- tax.py", [{ file: "tax.py", how: "restore" }]],
    ["sed 's/gross/total/' tax.py", []],
    ["git apply --check fix.patch", []],
  ])("%s", (command, edits) => {
    expect(eventOf(command).edits()).toMatchObject(edits);
  });
});

describe("tying a result to its step", () => {
  it.each<[string, string, number, number | undefined]>([
    ["make", "", 2, 2],
    ["make | tail -3", "", 0, undefined],
    ["set -o pipefail; make | tail -3", "", 0, 0],
    ["make || true", "", 0, undefined],
    ['make; echo "rc=$?"', "rc=2\n", 0, 2],
    ['make | tail; echo "rc=$?"', "rc=0\n", 0, undefined],
    ["make && echo built; ls b", "built\n", 2, 0],
  ])("%s printing %j and exiting %i leaves make with %s", (command, output, exit_code, exit) => {
    expect(resultOfMake([command, output, { exit_code }]).exit).toBe(exit);
  });

  it("parts an output at the agent's own echoes", () => {
    expect(resultOfMake(["ls; echo '-- build'; make", "errors.txt\n-- build\ncc a.c\n"]).lines).toEqual(["cc a.c"]);
  });

  it("follows a result into a log, until the log is written again", () => {
    const started: Ran = ["make > b.log 2>&1 &", "", { exit_code: 0 }];
    const read: Ran = ["tail b.log", "Built target shop\n"];
    expect(resultOfMake(started, read).lines).toEqual(["Built target shop"]);
    expect(resultOfMake(started, ["ninja > b.log", ""], read).unfinished).toMatch(/background/);
  });
});
