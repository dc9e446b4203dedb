import { delimiter, dirname } from "node:path";
import type { Runtime } from "../../checker/index.js";
import type { PreparedChecker } from "../prepare.js";

const SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin";
/** A plain process also keeps these, without which programs fail to start on some systems. */
const PLAIN = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "SystemRoot", "ComSpec", "PATHEXT"];

/** A checker's whole environment. Of this process's variables, only those that it was granted get through. */
export function environmentOf(
  { isolation, grants, options }: PreparedChecker,
  runtimes: Runtime[],
  { scratch, record }: { scratch: string; record: string | undefined },
): Record<string, string | undefined> {
  const sandboxed = isolation === "sandbox";
  const passed = [...(sandboxed ? [] : PLAIN), ...grants.env].filter((name) => process.env[name] !== undefined);
  const folders = [...runtimes.map(({ program }) => dirname(program)), sandboxed ? SYSTEM_PATH : process.env.PATH];
  return {
    PATH: [...new Set(folders)].join(delimiter),
    HOME: scratch,
    TMPDIR: scratch,
    TEMP: scratch,
    LANG: "C.UTF-8",
    PYTHONUTF8: "1",
    PYTHONUNBUFFERED: "1",
    PYTHONDONTWRITEBYTECODE: "1",
    ...Object.fromEntries(runtimes.flatMap(({ env }) => Object.entries(env))),
    ...Object.fromEntries(passed.map((name) => [name, process.env[name]])),
    RECEIPT_BENCH_RECORD: record,
    RECEIPT_BENCH_DRY_RUN: options.dry_run && "1",
  };
}
