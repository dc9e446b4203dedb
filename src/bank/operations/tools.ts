import { placeOf, readArguments, soleOperand, type Flags } from "./operands.js";
import { opening, type Call, type Operation, type Subject, type Verdicts } from "./operation.js";

const CLAIMS = { lint: "{object} passes the linter.", build: "{object} builds.", install: "Installed {object}." };

function tool(
  family: keyof typeof CLAIMS,
  command: string,
  example: string,
  find: Operation["find"],
  verdicts: Verdicts,
): Operation {
  return { family, command: opening(command), example, claim: CLAIMS[family], find, verdicts };
}

const NO_LINE = /(?!)/;
/** `billing/refund.go:12:3: undefined: total` */
const FINDING = /^\S+\.\w+:\d+:\d+: \S/;

const linted = soleOperand({
  valued: "-c --config --rcfile --format --output-format --timeout --max-warnings --ext -j --disable -d",
  switches: "--strict --fix --cache",
  narrowing: `--ignore --ignore-paths --ignore-patterns --ignore-pattern --exclude --exit-zero --new --new-from-rev \
    --issues-exit-code --select --enable -E --errors-only`,
});

const LINTERS = [
  tool("lint", "pylint", "pylint billing/refunds.py", linted, {
    success: /^Your code has been rated at 10\.00\/10/,
    failure: /^\S+:\d+:\d+: [CRWE]\d{4}: /,
    idle: /: F\d{4}: |^Traceback|^usage: /m,
  }),
  tool("lint", "ruff check|flake8", "ruff check billing", linted, {
    success: /^All checks passed!/,
    failure: /^Found [1-9]\d* errors?(?!.* 0 remaining)|^\S+:\d+:\d+: [A-Z]+\d+ /,
    idle: /\bE902\b|No Python files found/,
    quiet: true,
  }),
  tool("lint", "mypy", "mypy billing", linted, { success: /^Success: no issues/, failure: /^Found [1-9]\d* errors?/ }),
  tool("lint", "eslint", "npx eslint src/refunds.js", linted, {
    success: /^✖ \d+ problems? \(0 errors/,
    failure: /^✖ \d+ problems? \([1-9]/,
    quiet: true,
  }),
  tool("lint", "golangci-lint run|go vet", "go vet ./billing", linted, {
    success: /^0 issues\.$/,
    failure: FINDING,
    idle: /\(typecheck\)/,
    quiet: true,
  }),
  tool("lint", "shellcheck", "shellcheck rotate-logs.sh", linted, {
    success: NO_LINE,
    failure: /\^.* SC\d{4}\b/,
    quiet: true,
  }),
];

const SPHINX_FLAGS: Flags = { valued: "-b -M -D -d -c -j -t", switches: "-W -E -a -n -T -N -C --keep-going" };

/** The first operand is the source. Some builders check links or examples, and build nothing. */
function sphinxSource(call: Call): Subject | undefined {
  const source = readArguments(call.args, SPHINX_FLAGS)?.operands[0];
  const checks = call.args.some((word) => /^(?:-b)?(?:linkcheck|doctest|coverage|clean)$/.test(word));
  return source === undefined || checks ? undefined : placeOf(source, call);
}

function imageTag({ args }: Call): Subject | undefined {
  const text = /(?:^| )(?:-t|--tag)[ =]([^\s:]+)/.exec(args.join(" "))?.[1];
  return text === undefined ? undefined : { text };
}

const BUILDS = [
  tool("build", "go build", "go build ./billing", soleOperand({ valued: "-o -tags -ldflags", switches: "-race" }), {
    success: NO_LINE,
    failure: FINDING,
    quiet: true,
  }),
  tool("build", "cargo build", "cargo build -p ledger", soleOperand({ selecting: "-p --package --bin" }), {
    success: /^\s*Finished .*target\(s\)/,
    failure: /^error: could not compile/,
  }),
  tool("build", "sphinx-build|sphinx\\.cmd\\.build|sphinx", "sphinx-build -b html handbook out", sphinxSource, {
    success: /^build succeeded/,
    failure: /^(?:Exception occurred|Warning, treated as error|\w+ error\b.*):$|^build finished with problems/,
    idle: /Cannot find source directory|doesn't contain a conf\.py|^usage: /m,
  }),
  tool("build", "(?:docker|podman)(?: buildx)? build", "docker build -t ledger .", imageTag, {
    success: /^Successfully (?:built|tagged) |naming to \S+.* done$/,
    failure: /^ERROR: failed to (?:solve|build)|returned a non-zero code/,
  }),
  tool("build", "(?:npm|pnpm|yarn|bun)(?: run)? build|tsc", "cd storefront && npm run build", soleOperand(), {
    success: /Compiled successfully|✓ built in /,
    failure: /\berror TS\d+: |^Failed to compile|^error during build/,
    quiet: true,
  }),
];

/** `requests[socks]>=2.31` and `@acme/ui@2` without the version. A path or an archive names no package. */
function packageOf(flags: Flags): Operation["find"] {
  return (call) => {
    const [operand = "", ...others] = readArguments(call.args, flags)?.operands ?? [];
    const text = /^(@?\w[\w./-]*)(?:$|[@=<>~!^[])/.exec(operand)?.[1];
    return text === undefined || others.length > 0 || /\.(?:whl|gz|tgz|zip|deb)$/.test(text) ? undefined : { text };
  };
}

const PIP_FLAGS: Flags = { valued: "-i --index-url", switches: "-U --upgrade --user --pre", narrowing: "-r -e" };

const INSTALLS = [
  tool("install", "(?:uv )?pip3? install", "pip install tabulate", packageOf(PIP_FLAGS), {
    success: /^Successfully installed |^ \+ \S+==/,
    failure: /^ERROR: (?:No matching distribution|Could not|Failed|Cannot install)|^error: [\w-]+$/,
    idle: /^Audited \d+ packages?/m,
    naming: true,
  }),
  tool(
    "install",
    "(?:npm|pnpm|yarn) (?:install|i|add)",
    "npm i left-pad",
    packageOf({ switches: "-D -g --save-dev" }),
    {
      success: /^(?:added|changed) \d+ packages?|^\+ \S+ \d|^success Saved/,
      failure: /^npm (?:ERR!|error) code |ERR_PNPM_|^error /,
      idle: /^up to date\b/m,
    },
  ),
  tool("install", "apt(?:-get)? install", "apt-get install -y ripgrep", packageOf({ switches: "-y" }), {
    success: /^Setting up \S+ \(/,
    failure: /^E: /,
    idle: /is already the newest version/,
    naming: true,
  }),
];

export const TOOLS: Operation[] = [...LINTERS, ...BUILDS, ...INSTALLS];
