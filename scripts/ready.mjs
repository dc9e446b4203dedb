// Makes a checkout runnable: installs whatever package.json names and node_modules lacks, then compiles.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const { dependencies, devDependencies } = read("package.json");
const { packages } = read("package-lock.json");

function isInstalled(name) {
  const folder = `node_modules/${name}`;
  return existsSync(`${folder}/package.json`) && read(`${folder}/package.json`).version === packages[folder]?.version;
}

if (Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  await import("./compile.mjs");
} else {
  // npm's own output goes to stderr, so that `npm start -- --json` stays one document.
  const install = spawnSync("npm ci --include=dev", { shell: true, stdio: ["ignore", 2, 2] });
  process.exitCode = install.status ?? 1;
}
