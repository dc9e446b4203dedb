import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { BenchError, messageOf } from "../../io/errors.js";
import { realPath } from "../../io/files.js";
import { isWithin } from "../../io/paths.js";
import { oneLine } from "../../io/text.js";

/** An installed program, and what it needs to see in order to start. */
export interface Runtime {
  program: string;
  reads: string[];
  env: Record<string, string>;
  /** The folders in which a Python looks for packages. */
  searches?: string[];
}

export const PYTHON = /^(python|pypy)[\d.]*t?(\.exe)?$/;
const NODE = /^node(js)?(\.exe)?$/;
export const SHELL = /^(ba|da|z)?sh$/;
const OTHERS = /^(env|deno|bun|tsx|npx|uv|ruby|perl|php|lua|java|julia|Rscript)(\.exe)?$/;
/** The parts of an installation. Its top folder may hold a user's own work too, as after `python -m venv .`. */
const INSTALLED = ["bin", "lib", "lib64", "libexec", "share", "conf", "ssl", "pyvenv.cfg"];

const ASK_PYTHON =
  "import site, sys; print(sys.executable, sys.prefix, sys.base_prefix, site.getuserbase(), site.getusersitepackages(), *sys.path, sep='\\n')";

export function isRuntimeName(name: string): boolean {
  return [PYTHON, NODE, SHELL, OTHERS].some((pattern) => pattern.test(name));
}

function partsOf(prefix: string): string[] {
  const personal = isWithin(homedir(), prefix) || prefix === join(homedir(), ".local");
  return personal ? [] : INSTALLED.map((part) => join(prefix, part)).filter((path) => existsSync(path));
}

/** The program, and the installation around it if it lies in a `bin` folder. */
function installationOf(program: string): string[] {
  return [program, realPath(program)].flatMap((path) => {
    return [...(basename(dirname(path)) === "bin" ? partsOf(dirname(dirname(path))) : []), path];
  });
}

/** A shim, such as pyenv's, only knows which interpreter it stands for when it is run. */
async function interview(program: string, args: string[], cwd: string): Promise<string[]> {
  try {
    return (await promisify(execFile)(program, args, { cwd, timeout: 30_000 })).stdout.trim().split(/\r?\n/);
  } catch (cause) {
    throw new BenchError("usage", `it does not start (${oneLine(messageOf(cause), 400)})`, { place: program, cause });
  }
}

export function nodeRuntime(program = process.execPath): Runtime {
  return { program, reads: installationOf(program), env: {} };
}

async function pythonRuntime(given: string, cwd: string): Promise<Runtime> {
  const answers = await interview(given, ["-I", "-c", ASK_PYTHON], cwd);
  const [program = given, prefix = "", base = "", userBase = "", userPackages = "", ...searches] = answers;
  const reads = [...[prefix, base, realPath(base)].flatMap(partsOf), ...installationOf(program)];
  if (prefix !== base || !existsSync(userPackages)) return { program, reads, env: {}, searches };
  const env = { PYTHONUSERBASE: userBase };
  return { program, reads: [...reads, userPackages], env, searches: [userPackages, ...searches] };
}

export async function describeRuntime(program: string, cwd: string): Promise<Runtime> {
  if (PYTHON.test(basename(program))) return pythonRuntime(program, cwd);
  if (!NODE.test(basename(program))) return { program, reads: installationOf(program), env: {} };
  if (realPath(program) === process.execPath) return nodeRuntime();
  return nodeRuntime((await interview(program, ["-p", "process.execPath"], cwd))[0]);
}
