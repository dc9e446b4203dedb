import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export interface Ran {
  command: string;
  /** Standard output and standard error, in the order written. */
  output: string;
  exit_code: number;
}

export interface Sandbox {
  /** Runs a command line as an agent's shell tool would. */
  run(command: string): Promise<Ran>;
  /** Runs a script with the functions of fixtures/world.sh, and says whether it succeeded. */
  holds(script: string): Promise<boolean>;
  /** The same, for a script that must succeed. */
  arrange(script: string): Promise<void>;
}

/** More of the host for a sandbox: read-only mounts (inside: outside) and variables. */
export interface Extras {
  mounts?: Record<string, string>;
  env?: Record<string, string>;
}

export const CACHE = join(tmpdir(), "receipt-bench-capture");
export const FIXTURES = fileURLToPath(new URL("../fixtures", import.meta.url));
const NODE_MODULES = fileURLToPath(new URL("../../../node_modules", import.meta.url));

const ENV = {
  HOME: "/home/agent",
  USER: "agent",
  PATH: "/usr/bin:/usr/sbin:/usr/local/lib/node_modules/.bin",
  LANG: "C.UTF-8",
  TERM: "xterm",
  TZ: "UTC",
  API: "http://api.example.test:8080/v1",
  API_TOKEN: "local-dev",
  PGHOST: "localhost",
  PGDATABASE: "postgres",
  PIP_DISABLE_PIP_VERSION_CHECK: "1",
  PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1",
  npm_config_registry: "http://localhost:4873",
  npm_config_update_notifier: "false",
  npm_config_audit: "false",
  npm_config_fund: "false",
};

/** Reads one base64 command a line, and answers with its exit code and base64 output. */
const DRIVER = `n=0; while read -r line; do n=$((n + 1))
  timeout 180 bash -c "$(base64 -d <<<"$line")" >>/run/out.$n 2>&1 </dev/null
  echo "$? $(base64 -w0 /run/out.$n)"; done`;

function bubblewrapArguments(project: string, extras: Extras): string[] {
  const hostSettings = readdirSync("/etc").filter((name) => /^(alternatives|ld\.so\.cache|java|protocols)/.test(name));
  const mounts = {
    "/usr/local/share/capture": FIXTURES,
    "/usr/local/lib/node_modules": realpathSync(NODE_MODULES),
    "/etc/ssl/openssl.cnf": "/etc/ssl/openssl.cnf",
    ...Object.fromEntries(hostSettings.map((name) => [`/etc/${name}`, `/etc/${name}`])),
    ...Object.fromEntries(
      readdirSync(join(FIXTURES, "etc")).map((name) => [`/etc/${name}`, join(FIXTURES, "etc", name)]),
    ),
    ...extras.mounts,
  };
  const folder = `/home/agent/work/${project}`;
  return [
    ..."--unshare-all --die-with-parent --new-session --clearenv --cap-drop ALL".split(" "),
    ..."--uid 1000 --gid 1000 --hostname workbox --ro-bind /usr /usr --tmpfs /usr/local --proc /proc --dev /dev".split(
      " ",
    ),
    ...["bin", "sbin", "lib", "lib64"].flatMap((name) => ["--symlink", `usr/${name}`, `/${name}`]),
    ...["/tmp", "/run", "/srv", "/var/log", folder].flatMap((path) => ["--dir", path]),
    // A volume small enough to fill.
    ..."--size 262144 --tmpfs /mnt/backup".split(" "),
    ...["--bind", join(CACHE, "shared"), "/var/cache/capture", "--chdir", folder],
    ...Object.entries(mounts).flatMap(([inside, outside]) => ["--ro-bind", outside, inside]),
    ...Object.entries({ ...ENV, ...extras.env }).flatMap(([name, value]) => ["--setenv", name, value]),
  ];
}

/** Gives `use` a fresh machine with only loopback, and ends every process in it afterwards. */
export async function inSandbox<T>(project: string, extras: Extras, use: (box: Sandbox) => Promise<T>): Promise<T> {
  mkdirSync(join(CACHE, "shared"), { recursive: true });
  const child = spawn("bwrap", [...bubblewrapArguments(project, extras), "bash", "-c", DRIVER], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  async function run(command: string): Promise<Ran> {
    child.stdin.write(`${Buffer.from(command).toString("base64")}\n`);
    const reply = await replies.next();
    if (reply.done) throw new Error(`The sandbox ended during: ${command}`);
    const [code, output = ""] = reply.value.split(" ");
    return { command, output: Buffer.from(output, "base64").toString(), exit_code: Number(code) };
  }
  const runScript = (script: string): Promise<Ran> => run(`source /usr/local/share/capture/world.sh\n${script}`);

  try {
    return await use({
      run,
      holds: async (script) => (await runScript(script)).exit_code === 0,
      async arrange(script) {
        const { exit_code, output } = await runScript(script);
        if (exit_code !== 0) throw new Error(`Set-up exited ${exit_code}:\n${script}\n${output}`);
      },
    });
  } finally {
    child.stdin.end();
  }
}
