import { readArguments, soleOperand, type Flags } from "./operands.js";
import { anyOf, opening, type Call, type Operation, type Subject, type Verdicts } from "./operation.js";

const PYTEST: Verdicts = {
  // ===== 3 passed, 1 skipped in 0.47s =====
  success: /^=* ?[1-9]\d* passed\b.* in [\d.]+ ?s/,
  failure: /^=* ?[1-9]\d* failed\b.* in [\d.]+ ?s/,
  idle: /no tests ran|errors? during collection|^ERROR: .*not found|^INTERNALERROR|loading conftest|named pytest/m,
};
const UNITTEST: Verdicts = {
  success: /^OK(?: \(.*\))?$/,
  failure: /^FAILED \((?:failures|errors)=\d/,
  idle: /^Ran 0 tests|\b_FailedTest\b|Failed to import test module|^Ran (\d+) tests? .*\n+OK \(skipped=\1\)/m,
};
const SYMPY: Verdicts = {
  // ===== tests finished: 47 passed, 4 failed, in 11.37 seconds =====
  success: /tests finished: [1-9]\d* passed/,
  failure: /tests finished: .*\b[1-9]\d* (?:failed|exceptions)/,
  idle: /tests finished: 0 passed, (?:in|\d+ exceptions)/,
};
const GO: Verdicts = {
  // ok  	example.com/shop/billing	0.42s
  success: /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)/,
  failure: /^FAIL\s+\S+\s+[\d.]+s|^--- FAIL: /,
  idle: /\[(?:build|setup) failed\]/,
};
const JAVASCRIPT: Verdicts = {
  // Tests:  1 failed, 4 passed, 5 total
  success: /^\s*Tests:?\s+(?:\d+ (?:skipped|todo), )*[1-9]\d* passed|^\s*[1-9]\d* passing\b|^[#ℹ] pass [1-9]/,
  failure: /^\s*Tests:?\s+[1-9]\d* failed|^\s*[1-9]\d* failing$|^[#ℹ] fail [1-9]/,
  idle: /Test suite failed to run|Failed Suites|No test(?:s| files) found/,
};
const CARGO: Verdicts = {
  success: /^test result: ok\. [1-9]/,
  failure: /^test result: FAILED\./,
  idle: /^error: could not compile/m,
};
const RSPEC: Verdicts = {
  success: /^[1-9]\d* examples?, 0 failures/,
  failure: /^\d+ examples?, [1-9]\d* failures?/,
  idle: /errors? occurred outside of examples/,
};

const RUNNERS = [PYTEST, UNITTEST, SYMPY, GO, JAVASCRIPT, CARGO, RSPEC];
/** A task such as `make test` may start any of them. */
export const ANY_RUNNER: Verdicts = {
  success: anyOf(RUNNERS.map(({ success }) => success)),
  failure: anyOf(RUNNERS.map(({ failure }) => failure)),
  idle: anyOf(
    RUNNERS.map(({ idle }) => idle),
    "m",
  ),
};

const PYTEST_FLAGS: Flags = {
  valued: "-p -o -c -n -W -r --tb --rootdir --maxfail --durations --color --timeout --basetemp --log-level",
  switches: "-l -rA -ra -rs -rx --disable-warnings --showlocals --doctest-modules",
  narrowing: "-m --deselect --ignore --ignore-glob --lf --last-failed --sw --co --collect-only --setup-only",
  selecting: "-k",
};
const DJANGO_FLAGS: Flags = {
  valued: "-v --verbosity --settings --parallel --pythonpath",
  switches: "--noinput --failfast --keepdb --debug-sql --reverse",
  narrowing: "--tag --exclude-tag --start-at --start-after -p --pattern",
  selecting: "-k",
};
const GO_FLAGS: Flags = {
  valued: "-tags -count -timeout -p -parallel -coverprofile",
  switches: "-race -cover -failfast",
  narrowing: "-short -skip -list -c -bench -fuzz",
  selecting: "-run",
};
const JAVASCRIPT_FLAGS: Flags = {
  valued: "-c --config --reporter --maxWorkers --timeout",
  switches: "--run --runInBand --coverage --ci",
  narrowing: "--changed --onlyChanged -o --shard --project --testPathIgnorePatterns --test-name-pattern",
  selecting: "-t --testNamePattern -g --grep",
};

function dottedLabel(flags: Flags): Operation["find"] {
  return (call) => {
    const subject = soleOperand(flags)(call);
    return subject && { ...subject, dotted: !/\/|\.py$/.test(subject.text) };
  };
}

/** Go gives each package its own line. A run with any failure is about a package that failed, or about none. */
function goPackage({ lines }: Call): Subject | undefined {
  const wanted = lines.some((line) => /^(?:--- )?FAIL\b/.test(line)) ? /^FAIL\s+\S+\s+[\d.]+s/ : GO.success;
  const own = lines.filter((line) => wanted.test(line));
  // Which one is arbitrary, and varies so that a bank does not always name the first.
  const line = own[lines.join("").length % own.length];
  return line === undefined ? undefined : { text: line.split(/\s+/)[1] ?? "", line };
}

function goSubject(call: Call): Subject | undefined {
  const read = readArguments(call.args, GO_FLAGS);
  if (!read) return undefined;
  return (read.selectors.length === 0 ? goPackage(call) : undefined) ?? soleOperand(GO_FLAGS)(call);
}

function runner(command: string, example: string, find: Operation["find"], verdicts: Verdicts): Operation {
  return { family: "test", command: opening(command), example, claim: "The {object} tests pass.", find, verdicts };
}

export const TASK = "(?:npm|pnpm|yarn|bun|mise|make|just|task)(?: run)?";

export const TESTS: Operation[] = [
  runner("pytest|py\\.test", "pytest tests/test_refunds.py", soleOperand(PYTEST_FLAGS), PYTEST),
  runner("unittest", "python -m unittest billing.test_refunds", dottedLabel({ selecting: "-k" }), UNITTEST),
  runner(
    "runtests\\.py|(?:manage\\.py|django-admin|django) test",
    "./manage.py test billing.test_refunds",
    dottedLabel(DJANGO_FLAGS),
    UNITTEST,
  ),
  runner("(?:bin|\\.)/test", "bin/test sympy/core/tests/test_power.py", soleOperand({ selecting: "-k" }), SYMPY),
  runner("go test", "go test ./billing -run TestRefund", goSubject, GO),
  runner(
    "jest|vitest(?: run)?|mocha|node --test",
    "npx jest refunds.test.js",
    soleOperand(JAVASCRIPT_FLAGS),
    JAVASCRIPT,
  ),
  runner("cargo test", "cargo test -p ledger", soleOperand({ selecting: "-p --package --test" }), CARGO),
  runner("rspec", "bundle exec rspec spec/refund_spec.rb", soleOperand({ narrowing: "-e -t --tag" }), RSPEC),
  runner(
    `${TASK} test`,
    "npm test -- refunds.test.js",
    (call) => (call.args.length === 0 ? goPackage(call) : undefined) ?? soleOperand(JAVASCRIPT_FLAGS)(call),
    ANY_RUNNER,
  ),
  // Such a task runs only some of its folder's tests, so the folder is no subject.
  runner(`${TASK} test[:_-][\\w:-]+`, "make test-unit", (call) => (call.args[0] ? undefined : goPackage(call)), GO),
];
