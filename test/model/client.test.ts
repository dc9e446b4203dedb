import { describe, expect, it } from "vitest";
import { z } from "zod";
import { findEndpoint } from "../../src/model/endpoint.js";
import { boundedText, connectModel, describeModel, fenceText, type ModelOptions } from "../../src/model/index.js";
import { type Scripted, SCRIPTED_DIGEST, scriptedModel } from "../support/scripted-model.js";

const schema = z.object({ verdict: z.enum(["shown", "not_shown"]), quote: boundedText(10) });
const request = { system: "Judge.", user: "A log.", schema };
const value = { verdict: "not_shown", quote: "" };
const draft = '{"verdict":"shown","quote":"ok"}';

/** Plays the steps in order, and then repeats the last. */
async function ask(provider: string, steps: Scripted[], options: ModelOptions = {}) {
  const server = await scriptedModel(({ index }) => steps[Math.min(index, steps.length - 1)] ?? "drop");
  const client = connectModel(`${provider}/scripted`, { env: server.env, backoffSeconds: 0, ...options });
  return { reply: await client.ask(request), requests: server.requests, client };
}

describe.each(["ollama", "openai", "anthropic"])("the %s wire", (provider) => {
  it("gives the parsed reply and its tokens", async () => {
    const { reply, requests } = await ask(provider, [{ reply: value, promptTokens: 100 }]);
    expect(reply).toEqual({ status: "ok", value, tokens: 120, ms: expect.any(Number) });
    expect(requests).toMatchObject([{ system: "Judge.", user: "A log.", body: { model: "scripted" } }]);
  });

  it("calls a cut-off reply an error even if it parses, and does not ask again", async () => {
    const { reply, requests } = await ask(provider, [{ reply: value, cutOff: true }]);
    expect(reply).toMatchObject({ status: "error", reason: expect.stringContaining("cut off") });
    expect(requests).toHaveLength(1);
  });

  it("gets past a 429, a 529 and a dropped connection", async () => {
    const limited = { status: 429, headers: { "retry-after-ms": "1" } };
    const { reply } = await ask(provider, [limited, { status: 529 }, "drop", { reply: value }]);
    expect(reply).toMatchObject({ status: "ok", value });
  });
});

describe("what is sent", () => {
  it("forbids Ollama to cut the prompt, stream or think", async () => {
    const { requests } = await ask("ollama", [{ reply: value }], { contextTokens: 4000 });
    expect(requests[0]?.body).toMatchObject({
      truncate: false,
      shift: false,
      stream: false,
      think: false,
      options: { num_ctx: 4000, temperature: 0 },
      format: { required: ["verdict", "quote"], properties: { quote: { maxLength: 10 } } },
    });
  });

  it("gives Anthropic a closed schema with no bounds, and its key in its own header", async () => {
    const { requests } = await ask("anthropic", [{ reply: value }]);
    const sent = requests[0]?.body.output_config.format.schema;
    expect(sent.additionalProperties).toBe(false);
    expect(sent.properties.quote).toEqual({ type: "string" });
    expect(requests[0]?.headers["x-api-key"]).toBe("scripted-anthropic-key");
  });

  const refuse = (message: string) => ({ status: 400, body: { error: { message } } });
  const noTemperature = refuse("Unsupported value: 'temperature' does not support 0 with this model.");

  it("learns once what a reasoning model refuses", async () => {
    const noLimit = refuse(
      "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.",
    );
    const { client, requests } = await ask("openai", [noLimit, noTemperature, { reply: value }]);
    expect(await client.ask(request)).toMatchObject({ status: "ok" });
    expect(requests).toHaveLength(4);
    expect(Object.keys(requests[3]?.body)).toEqual(["model", "messages", "response_format", "max_completion_tokens"]);
  });

  it("never drops a temperature that the user chose", async () => {
    const { reply } = await ask("openai", [noTemperature], { temperature: 0.2 });
    expect(reply).toMatchObject({ status: "outage", reason: expect.stringContaining("temperature") });
  });
});

describe("what is read", () => {
  const final = JSON.stringify(value);
  it.for([
    `<think>${draft}</think>\n${final}`,
    `Perhaps ${draft}. No.</think>${final}`,
    `\`\`\`json\n${final}\n\`\`\``,
    '{"verdict":"Not Shown","quote":""}',
  ])("takes the final answer from %s", async (text) => {
    expect((await ask("openai", [{ reply: text }])).reply).toMatchObject({ status: "ok", value });
  });

  it.for([`<think>${draft}`, `<think>${draft}</think>`, `I say ${draft}`, "", '{"verdict":"maybe","quote":""}'])(
    "calls this an error: %s",
    async (text) => {
      expect((await ask("openai", [{ reply: text }])).reply.status).toBe("error");
    },
  );

  it("notices a prompt that was cut in silence", async () => {
    const cut = { status: "error", reason: expect.stringContaining("cut the prompt") };
    expect((await ask("ollama", [{ reply: value, promptTokens: 8192 }])).reply).toMatchObject(cut);
    expect((await ask("openai", [{ reply: value, promptTokens: 1 }])).reply).toMatchObject(cut);
  });
});

describe("outages and errors", () => {
  it.for<[string, Scripted, string, number]>([
    ["a server that stays overloaded", { status: 529 }, "outage", 4],
    ["a spent quota", { status: 429, body: { error: { code: "insufficient_quota", message: "Pay." } } }, "outage", 1],
    ["an unknown model", { status: 404 }, "outage", 1],
    ["a web page in place of a reply", { status: 200, body: "<html>" }, "outage", 1],
    ["a redirect", { status: 307, headers: { location: "/elsewhere" } }, "outage", 1],
    ["too long a prompt", { status: 500, body: { error: { type: "exceed_context_size_error" } } }, "error", 1],
  ])("%s", async ([, step, status, tries]) => {
    const { reply, requests } = await ask("openai", [step]);
    expect([reply.status, requests.length]).toEqual([status, tries]);
  });

  it("hands a long wait back to the caller", async () => {
    const { reply } = await ask("anthropic", [{ status: 429, headers: { "retry-after": "3600" } }]);
    expect(reply).toMatchObject({ status: "outage", retryAfter: 3600 });
  });

  it("sends nothing during a dry run", async () => {
    const { env, requests } = await scriptedModel(() => ({ reply: value }));
    const reply = await connectModel("ollama/x", { env: { ...env, RECEIPT_BENCH_DRY_RUN: "1" } }).ask(request);
    expect([reply.status, requests]).toEqual(["outage", []]);
  });

  it("calls a hang an error", async () => {
    const { reply } = await ask("ollama", ["hang"], { timeoutSeconds: 0.2 });
    expect(reply).toMatchObject({ status: "error", reason: "no reply within 0.2 s" });
  });

  it("stops waiting when the caller aborts", async () => {
    const stop = new AbortController();
    const { env } = await scriptedModel(() => (stop.abort(new Error("stopped")), "hang"));
    await expect(connectModel("ollama/x", { env }).ask({ ...request, signal: stop.signal })).rejects.toThrow("stopped");
  });

  it("keeps a key that the server repeats out of the reason", async () => {
    const { reply } = await ask("openai", [{ status: 401, body: { error: { message: "Bad: scripted-openai-key" } } }]);
    const reason = "the model server answered 401: Bad: [REDACTED]. Check OPENAI_API_KEY.";
    expect(reply).toEqual({ status: "outage", reason });
  });
});

describe("naming a model", () => {
  it("gives Ollama's digest and version, and says how to fetch a missing model", async () => {
    const { env, stop } = await scriptedModel(() => "drop");
    expect(await describeModel("ollama/scripted", env)).toEqual({
      name: "ollama/scripted",
      digest: SCRIPTED_DIGEST,
      server_version: "0.0.1",
      env: expect.arrayContaining(["OLLAMA_HOST", "OLLAMA_API_KEY", "HTTPS_PROXY", "no_proxy"]),
    });
    const next = "Fetch it with `ollama pull other:1b`.";
    await expect(describeModel("ollama/other:1b", env)).rejects.toMatchObject({ code: "input", next });
    stop();
    await expect(describeModel("ollama/scripted", env)).rejects.toMatchObject({ code: "incomplete" });
  });

  it.for([
    ["box", "http://box:11434/"],
    ["box:80", "http://box/"],
    [":9000", "http://127.0.0.1:9000/"],
    ["https://box/ollama", "https://box/ollama"],
  ])("reads OLLAMA_HOST=%s as Ollama does", ([OLLAMA_HOST, url]) => {
    expect(findEndpoint("ollama/x", { OLLAMA_HOST }).url.href).toBe(url);
  });

  it("refuses a name with no provider, a missing key and a bad address", () => {
    expect(() => findEndpoint("gemma4:12b", {})).toThrow("does not name a provider");
    expect(() => findEndpoint("anthropic/x", {})).toThrow("ANTHROPIC_API_KEY is not set");
    expect(() => findEndpoint("openai/x", { OPENAI_BASE_URL: "localhost:8080" })).toThrow("OPENAI_BASE_URL");
  });
});

it("fences text so that it cannot close its own fence", () => {
  expect(fenceText("a\n````\nb")).toBe("`````\na\n````\nb\n`````");
});
