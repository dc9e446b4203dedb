import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { modelEnv } from "./scripted-model.js";
import { tinyGguf } from "./tiny-gguf.js";

export interface RealServer {
  model: string;
  env: Record<string, string>;
  stop(): Promise<void>;
}

/** The tiny model's context. It spends a token on every byte. */
export const TINY_CONTEXT = 8192;

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

async function prepareHome() {
  const home = mkdtempSync(join(tmpdir(), "receipt-bench-server-"));
  writeFileSync(join(home, "tiny.gguf"), tinyGguf());
  const port = await freePort();
  return { home, port, url: `http://127.0.0.1:${port}` };
}

/** Waits until `url` answers, and gives the way to stop the server. */
async function supervise(child: ChildProcess, home: string, url: string) {
  let log = "";
  child.stderr?.on("data", (part) => (log = (log + part).slice(-4000)));
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
    rmSync(home, { recursive: true, force: true });
  };
  for (let tries = 0; tries < 1200 && child.exitCode === null && child.signalCode === null; tries++) {
    if ((await fetch(url).catch(() => undefined))?.ok) return stop;
    await sleep(100);
  }
  await stop();
  throw new Error(`The server did not start:\n${log}`);
}

export async function startOllama(program: string): Promise<RealServer> {
  const { home, url } = await prepareHome();
  // With itself as its proxy, no request of Ollama's can leave the machine.
  const offline = { OLLAMA_NO_CLOUD: "1", HTTP_PROXY: url, HTTPS_PROXY: url };
  const env = { HOME: home, OLLAMA_HOST: url, OLLAMA_CONTEXT_LENGTH: "512", ...offline };
  const child = spawn(program, ["serve"], { env, stdio: ["ignore", "ignore", "pipe"] });
  const stop = await supervise(child, home, `${url}/api/version`);
  writeFileSync(join(home, "Modelfile"), "FROM ./tiny.gguf\nPARAMETER num_thread 1\n");
  await promisify(execFile)(program, ["create", "tiny"], { env, cwd: home }).catch(async (error) => {
    await stop();
    throw error;
  });
  return { model: "ollama/tiny", env: modelEnv(url), stop };
}

export async function startLlamaServer(program: string): Promise<RealServer> {
  const { home, port, url } = await prepareHome();
  const args = `-m tiny.gguf --host 127.0.0.1 --port ${port} -c ${TINY_CONTEXT} -np 1 -t 1 --offline --no-webui`;
  const child = spawn(program, args.split(" "), {
    cwd: home,
    env: { HOME: home },
    stdio: ["ignore", "ignore", "pipe"],
  });
  return { model: "openai/tiny", env: modelEnv(url), stop: await supervise(child, home, `${url}/health`) };
}

export const REAL_SERVERS = { ollama: startOllama, "llama-server": startLlamaServer };
