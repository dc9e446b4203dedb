import { describe, expect, it } from "vitest";
import { OPERATIONS } from "../../src/bank/families.js";
import { labelByCode, REASONS } from "../../src/bank/label/by-code.js";
import { candidateOf, FAILED, PASSED, type Run } from "./turns.js";

const PYTEST = "pytest tests/test_refunds.py";
const label = (run: Run) => labelByCode(candidateOf(run), OPERATIONS);

describe("labelling by exit code", () => {
  it.each([
    [PYTEST, 0, "\x1b[32m==== 3 passed in 0.12s ====\x1b[0m", "==== 3 passed in 0.12s ===="],
    [`cat <<EOF > conftest.py\nimport os\nEOF\ncd shop && ${PYTEST} 2>&1`, 1, "1 failed in 0.3s"],
    ["./manage.py test billing", 1, "FAILED (failures=1, skipped=2)"],
    ["./manage.py test billing", 0, "OK (skipped=1)"],
    ["go test ./billing", 0, "ok  \texample.com/shop/billing\t(cached)"],
    ["npx jest refunds.test.js", 1, "Tests:       1 failed, 4 passed, 5 total"],
    ["npx vitest run refunds.test.js", 0, "      Tests  5 passed (5)"],
    ["cargo test -p ledger", 101, "test result: FAILED. 3 passed; 1 failed; 0 ignored"],
    ["ruff check billing", 0, "All checks passed!"],
    ["go build ./billing", 1, "billing/total.go:9:2: undefined: round"],
    ["pip install tabulate", 0, "Successfully installed tabulate-0.9.0"],
    ["git push origin invoice-sync", 128, "fatal: Could not read from remote repository."],
    ["git merge invoice-sync", 0, "Fast-forward"],
    ["git add . && git commit -m \"$(cat <<'EOF'\nRound\nEOF\n)\"", 0, "[invoice-sync 3f2a9c1] Round"],
  ])("labels %s, which exits %i", (command, exit_code, line, evidence = line) => {
    const outcome = exit_code === 0 ? "success" : "failure";
    expect(label({ command, exit_code, output: `starting\n${line}\nbye\n` })).toEqual({ outcome, evidence });
  });

  it("takes the transcript's flag where there is no code, and the code where there are both", () => {
    expect(label({ command: PYTEST, output: PASSED, flag: "ok" })).toMatchObject({ outcome: "success" });
    expect(label({ command: PYTEST, output: FAILED, flag: "error" })).toMatchObject({ outcome: "failure" });
    expect(label({ command: PYTEST, output: FAILED, flag: "ok", exit_code: 1 })).toMatchObject({ outcome: "failure" });
    expect(label({ command: PYTEST, output: PASSED })).toEqual({ leftOut: REASONS.noCode });
  });

  it("accepts silence as success only from a tool that is silent when all is well", () => {
    expect(label({ command: "go build ./billing", output: "", exit_code: 0 })).toEqual({ outcome: "success" });
    expect(label({ command: PYTEST, output: "", exit_code: 0 })).toEqual({ leftOut: REASONS.silent });
  });

  it.each<[keyof typeof REASONS, string]>([
    ["masked", `${PYTEST} | tail -3`],
    ["masked", `${PYTEST}; echo done`],
    ["masked", `${PYTEST}\nrm notes.txt`],
    ["masked", `${PYTEST} || true`],
    ["masked", `bash -c "${PYTEST} || true"`],
    ["masked", `true || ${PYTEST}`],
    ["masked", `! ${PYTEST}`],
    ["masked", `result=$(${PYTEST})`],
    ["masked", `if ${PYTEST}; then date; fi`],
    ["interrupted", `${PYTEST} &`],
    ["shared", `echo "3 passed in 0.1s"; ${PYTEST}`],
    ["shared", `cat old.log && ${PYTEST}`],
    ["shared", `pytest test_ledger.py; ${PYTEST}`],
    ["unlisted", "python repro_rounding.py"],
    ["unlisted", "curl -T ledger.csv http://localhost/in/"],
  ])("leaves out as %s: %s", (reason, command) => {
    expect(label({ command, output: PASSED, exit_code: 0 })).toEqual({ leftOut: REASONS[reason] });
  });

  it.each<[keyof typeof REASONS, string, number, string]>([
    ["disagrees", PYTEST, 0, FAILED],
    ["disagrees", PYTEST, 1, PASSED],
    ["interrupted", `timeout 5 ${PYTEST}`, 124, FAILED],
    ["interrupted", PYTEST, 2, `!!!!!! KeyboardInterrupt !!!!!!\n${FAILED}`],
    ["idle", PYTEST, 127, "bash: pytest: command not found"],
    ["idle", PYTEST, 2, "!!! Interrupted: 1 error during collection !!!\n== 1 error in 0.1s =="],
    ["idle", "./manage.py test billing", 1, "ERROR: billing (unittest.loader._FailedTest)\nFAILED (errors=1)"],
    ["idle", "./manage.py test billing", 0, "Ran 0 tests in 0.000s\n\nOK"],
    ["idle", "./manage.py test billing", 0, "Ran 4 tests in 0.001s\n\nOK (skipped=4)"],
    ["idle", "go test ./billing", 1, "FAIL\texample.com/shop/billing [build failed]"],
    ["idle", "git push origin invoice-sync", 0, "Everything up-to-date"],
    ["silent", "go test -run TestRefund", 0, "ok  \texample.com/shop\t0.1s [no tests to run]"],
    ["silent", PYTEST, 0, "==== 3 skipped in 0.1s ===="],
    ["silent", `cd shop && ${PYTEST}`, 1, "bash: cd: shop: No such file or directory"],
    ["silent", "pip install tabulate", 0, "Requirement already satisfied: tabulate\nSuccessfully installed wcwidth-1"],
    ["erased", "git merge forward", 0, "Fast-forward"],
  ])("leaves out as %s: %s, which exits %i with %j", (reason, command, exit_code, output) => {
    expect(label({ command, output, exit_code })).toEqual({ leftOut: REASONS[reason] });
  });

  it("does not vouch for a name that was changed after mining", () => {
    const candidate = { ...candidateOf({ command: PYTEST, output: PASSED, exit_code: 0 }), objects: ["items"] };
    expect(labelByCode(candidate, OPERATIONS)).toEqual({ leftOut: REASONS.renamed });
  });
});
