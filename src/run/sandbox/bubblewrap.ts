import { execFile } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join, relative } from "node:path";
import type { CheckerSpec } from "../../checker/index.js";
import type { Isolation } from "../../formats/run.js";
import { BenchError } from "../../io/errors.js";
import { findOnPath, isFolder, realPath } from "../../io/files.js";
import { isWithin } from "../../io/paths.js";
import type { Observer } from "../../io/progress.js";
import { oneLine } from "../../io/text.js";

/** What a sandboxed process sees, besides the system's programs and an empty /tmp. */
export interface View {
  reads: string[];
  writes: string[];
  /** Covered wherever `reads` would show them. */
  hidden: string[];
  /** Folders shown read-only at another path. */
  moved: { from: string; to: string }[];
  links: { at: string; target: string }[];
  network: boolean;
  cwd: string;
}

const TOP = ["/bin", "/sbin", "/lib", "/lib32", "/lib64"];
/** Not all of /usr: containers keep people's projects in /usr/src. */
const SYSTEM = ["/usr", "/usr/local"]
  .flatMap((prefix) =>
    ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "share", "include"].map((part) => join(prefix, part)),
  )
  .concat(
    "/nix/store",
    "/etc/ssl/certs",
    "/etc/ssl/cert.pem",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/certs",
    "/etc/pki/ca-trust",
  );
/** The settings in /etc that programs need in order to start, such as ld.so.cache and java-17-openjdk. */
const SETTINGS = /^(ld[.-].*|alternatives|localtime|passwd|group|nsswitch\.conf|hosts|python.*|java.*|perl|php|R)$/;
const NETWORK_SETTINGS = ["/etc/resolv.conf", "/etc/gai.conf", "/etc/services", "/etc/ca-certificates"];
const APPARMOR_SWITCH = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
const WALLS = ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"];

function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
}

function systemReads(network: boolean): string[] {
  const settings = readdirSync("/etc").filter((name) => SETTINGS.test(name));
  return [...TOP, ...SYSTEM, ...settings.map((name) => join("/etc", name)), ...(network ? NETWORK_SETTINGS : [])];
}

/** Without those that lie inside another. */
function outermost(paths: string[]): string[] {
  const distinct = [...new Set(paths)];
  return distinct.filter((path) => !distinct.some((other) => other !== path && path.startsWith(join(other, "/"))));
}

function cover(path: string): string[] {
  return isFolder(path) ? ["--tmpfs", path, "--remount-ro", path] : ["--ro-bind", "/dev/null", path];
}

/** bubblewrap's arguments, up to the program's own words. */
export function sandboxArguments({ reads, writes, hidden, moved, links, network, cwd }: View): string[] {
  const secret = hidden.filter((path) => existsSync(path)).map(realPath);
  const mounts = outermost([...systemReads(network), ...reads].filter((path) => existsSync(path)))
    .map((path) => ({ path, real: realPath(path) }))
    .filter(({ real }) => !secret.some((folder) => isWithin(real, folder)));
  const merged = mounts.filter(({ path }) => TOP.includes(path) && isLink(path));
  const bound = mounts.filter((mount) => !merged.includes(mount));
  const covered = outermost(
    bound.flatMap(({ path, real }) =>
      secret.filter((at) => isWithin(at, real)).map((at) => join(path, relative(real, at))),
    ),
  );
  const isShown = (path: string): boolean => mounts.some((mount) => isWithin(path, mount.path));
  return [
    ...WALLS,
    ...(network ? ["--share-net"] : []),
    ...["--tmpfs", "/tmp"],
    ...merged.flatMap(({ path }) => ["--symlink", readlinkSync(path), path]),
    ...(isShown(cwd) ? [] : ["--dir", cwd]),
    ...links.filter(({ at }) => !isShown(at)).flatMap(({ at, target }) => ["--symlink", target, at]),
    ...bound.flatMap(({ path, real }) => ["--ro-bind", real, path]),
    ...covered.flatMap(cover),
    ...moved.flatMap(({ from, to }) => ["--ro-bind", from, to]),
    ...writes.flatMap((path) => ["--bind", path, path]),
    ...["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/"],
    ...["--chdir", covered.some((folder) => isWithin(cwd, folder)) ? "/tmp" : cwd, "--"],
  ];
}

/** What to do about an obstacle. Ubuntu 24.04 lets only programs with an AppArmor profile make a user namespace. */
export function remedyFor(obstacle: string, restricted = isRestricted()): string {
  if (!restricted || !obstacle.startsWith("bubblewrap does not work")) {
    return "docs/sandbox.md gives a route through a container.";
  }
  const profile = `abi <abi/4.0>, profile bwrap ${findOnPath("bwrap")} flags=(unconfined) { userns, }`;
  return (
    "AppArmor blocks it, as it does by default from Ubuntu 24.04 on. Allow bubblewrap alone with:\n" +
    `  echo '${profile}' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap`
  );
}

function isRestricted(): boolean {
  return existsSync(APPARMOR_SWITCH) && readFileSync(APPARMOR_SWITCH, "utf8").trim() === "1";
}

async function findObstacle(): Promise<string | undefined> {
  if (process.platform !== "linux") return "the sandbox needs Linux";
  const bwrap = findOnPath("bwrap");
  if (!bwrap) return "bubblewrap (bwrap) is not installed";
  const empty = { reads: [], writes: [], hidden: [], moved: [], links: [], network: false, cwd: "/tmp" };
  return new Promise((resolve) =>
    execFile(bwrap, [...sandboxArguments(empty), "/bin/sh", "-c", ":"], { timeout: 30_000 }, (error, _, stderr) =>
      resolve(error ? `bubblewrap does not work here (${oneLine(stderr) || "it gave no reason"})` : undefined),
    ),
  );
}

export async function chooseIsolation(
  wanted: NonNullable<CheckerSpec["isolation"]>,
  { onWarning }: Observer,
): Promise<Isolation> {
  if (wanted === "process") return "process";
  const obstacle = await findObstacle();
  if (obstacle === undefined) return "sandbox";
  const next = remedyFor(obstacle);
  if (wanted === "sandbox") throw new BenchError("system", `there is no sandbox: ${obstacle}`, { next });
  onWarning?.(`the checker runs as a plain process that can read whatever you can: ${obstacle}. ${next}`);
  return "process";
}
