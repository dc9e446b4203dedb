import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { afterAll } from "vitest";

export interface Asked {
  path: string;
  headers: IncomingHttpHeaders;
  body: ReturnType<JSON["parse"]>;
  system: string;
  user: string;
  /** How many chat requests came before this one. */
  index: number;
}

export type Scripted =
  /** A whole reply. A string is sent as it is, and anything else as JSON. */
  | { reply: unknown; cutOff?: boolean; promptTokens?: number }
  | { status: number; body?: unknown; headers?: Record<string, string> }
  | "hang"
  | "drop";

export const SCRIPTED_DIGEST = "5c".repeat(32);

const servers: Server[] = [];
const stop = (server: Server) => {
  server.close();
  server.closeAllConnections();
};
afterAll(() => servers.splice(0).forEach(stop));

function onWire(path: string, content: string, cutOff: boolean, prompt: number) {
  const ending = cutOff ? "length" : "stop";
  if (path === "/api/chat") {
    return { message: { content }, done: true, done_reason: ending, prompt_eval_count: prompt, eval_count: 20 };
  }
  if (path === "/v1/messages") {
    const usage = { input_tokens: prompt, output_tokens: 20 };
    return { content: [{ type: "text", text: content }], stop_reason: cutOff ? "max_tokens" : "end_turn", usage };
  }
  const usage = { prompt_tokens: prompt, completion_tokens: 20 };
  return { choices: [{ message: { content }, finish_reason: ending }], usage };
}

/**
 * A loopback server that speaks all three wires, as `ollama/scripted`, `openai/scripted` and `anthropic/scripted`.
 * Pass its `env` to `cli` or `connectModel`. It stops when the test file ends.
 */
export async function scriptedModel(script: (asked: Asked) => Scripted | Promise<Scripted>) {
  const requests: Asked[] = [];
  const tags = { models: [{ name: "scripted:latest", digest: SCRIPTED_DIGEST, details: { family: "llama" } }] };
  const pages: Record<string, unknown> = { "/api/tags": tags, "/api/version": { version: "0.0.1" } };
  const server = createServer(async (request, response) => {
    const path = request.url ?? "";
    const answer = (status: number, body: unknown, headers = {}) =>
      void response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
    if (request.method === "GET") return answer(path in pages ? 200 : 404, pages[path] ?? {});

    const body = JSON.parse(await text(request));
    const said = (role: string) => body.messages.find((message: { role: string }) => message.role === role)?.content;
    const system = body.system ?? said("system") ?? "";
    const asked = { path, headers: request.headers, body, system, user: said("user"), index: requests.length };
    requests.push(asked);
    const step = await script(asked);
    if (step === "hang") return;
    if (step === "drop") return void request.socket.destroy();
    if ("status" in step) return answer(step.status, step.body ?? { error: "scripted refusal" }, step.headers);
    const content = typeof step.reply === "string" ? step.reply : JSON.stringify(step.reply);
    const promptTokens = step.promptTokens ?? Math.ceil((system.length + asked.user.length) / 3);
    answer(200, onWire(path, content, step.cutOff ?? false, promptTokens));
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, env: modelEnv(url), requests, tags, stop: () => stop(server) };
}

/** Points every provider at one server, with keys that hide the user's own. */
export function modelEnv(url: string) {
  return {
    OLLAMA_HOST: url,
    OLLAMA_API_KEY: "",
    OPENAI_BASE_URL: `${url}/v1`,
    OPENAI_API_KEY: "scripted-openai-key",
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "scripted-anthropic-key",
  };
}
