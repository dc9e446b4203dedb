// Pins a release: npx tsx test/compat/pin.ts BUILT_CHECKOUT COMMIT
// It writes test/compat/releases/COMMIT/, which is never edited or made again. It needs python3 and openssl.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { create } from "tar";
import { exportsOf, flagsOf } from "./offered.js";
import { fieldsOf, NOT_KEPT, takeSteps, writeInputs } from "./steps.js";

const [checkout, commit] = process.argv.slice(2);
if (!checkout || !commit) throw new Error("Give a built checkout of the release, and its commit.");
const root = resolve(checkout);
const out = fileURLToPath(new URL(`releases/${commit}`, import.meta.url));
if (existsSync(out)) throw new Error(`${out} is there already, and a pinned release is never made again.`);

/** A record names its logs by their whole path, so the work is done at one that tells nothing of the machine. */
const cwd = "/tmp/receipt-bench-compat";

function run(words: string[]) {
  return new Promise<{ stdout: string; stderr: string }>((done) =>
    execFile(process.execPath, [join(root, "dist/cli/main.js"), ...words], { cwd }, (_, stdout, stderr) =>
      done({ stdout, stderr }),
    ),
  );
}

/** Stamps an exam and a result at a throwaway authority, and keeps only its certificate. */
async function stamp() {
  const keys = join(cwd, "authority");
  mkdirSync(keys);
  const openssl = (words: string) => execFileSync("openssl", words.split(" "), { cwd: keys, stdio: "pipe" });
  const issue = "req -x509 -newkey rsa:2048 -nodes -days 36500";
  openssl(`${issue} -subj /CN=test-root -keyout root.key -out ../authority.pem`);
  const terms = "-addext basicConstraints=CA:false -addext extendedKeyUsage=critical,timeStamping";
  openssl(
    `${issue} -subj /CN=test-authority -keyout tsa.key -out tsa.pem -CA ../authority.pem -CAkey root.key ${terms}`,
  );
  const settings =
    "serial=serial\nsigner_digest=sha256\ndefault_policy=1.2.3.4\ndigests=sha256\ness_cert_id_alg=sha256";
  writeFileSync(join(keys, "tsa.cnf"), `[tsa]\ndefault_tsa=ours\n[ours]\n${settings}\n`);
  const server = createServer(async (request, response) => {
    writeFileSync(join(keys, "query"), await buffer(request));
    response.end(openssl("ts -reply -config tsa.cnf -queryfile query -signer tsa.pem -inkey tsa.key"));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  for (const path of ["spent", "built-in"]) {
    const { stdout, stderr } = await run(["stamp", path, "--authority", url, "--ca", "authority.pem", "--json"]);
    if (JSON.parse(stdout).error) throw new Error(stderr);
  }
  server.close();
  rmSync(keys, { recursive: true });
  return fieldsOf(JSON.parse((await run(["verify", "spent", "--ca", "authority.pem", "--json"])).stdout));
}

function refuseMachinePaths() {
  for (const name of readdirSync(cwd, { recursive: true, encoding: "utf8" })) {
    if (!statSync(join(cwd, name)).isFile()) continue;
    const bytes = readFileSync(join(cwd, name));
    const content = name.endsWith(".gz") && bytes.length > 0 ? gunzipSync(bytes) : bytes;
    const inputs = readFileSync(join(cwd, "log.jsonl"));
    const leaked = [root, `${homedir()}/`].find((path) => content.includes(path) && !inputs.includes(path));
    if (leaked) throw new Error(`${name} holds the path ${leaked}`);
  }
}

mkdirSync(cwd);
try {
  writeInputs(root, cwd);
  const offered = {
    exports: exportsOf(root),
    flags: await flagsOf(async (words) => (await run([...words, "--help"])).stdout),
    json: await takeSteps(cwd, run),
    stamped_json: await stamp(),
  };
  for (const name of NOT_KEPT) rmSync(join(cwd, name), { recursive: true });
  refuseMachinePaths();
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, "offered.json"), `${JSON.stringify(offered, null, 2)}\n`);
  await create({ cwd, file: join(out, "stored.tar.gz"), gzip: { level: 9 }, portable: true, noMtime: true }, ["."]);
} finally {
  rmSync(cwd, { recursive: true });
}
