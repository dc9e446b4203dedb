// Where providers depart from the plain wire. The bodies are in the shapes that their docs give.
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { connectModel, type ModelOptions } from "../../src/model/index.js";
import { findProxy } from "../../src/model/proxy.js";
import { type Asked, type Scripted, scriptedModel } from "../support/scripted-model.js";

const schema = z.object({ verdict: z.string() });
const value = { verdict: "shown" };
const request = { system: "Judge.", user: "A log.", schema };
const refuse = (status: number, message: string, more = {}) => ({ status, body: { error: { message, ...more } } });

async function ask(provider: string, script: (asked: Asked) => Scripted, options: ModelOptions = {}, user = "A log.") {
  const { env, requests } = await scriptedModel(script);
  const client = connectModel(`${provider}/scripted`, { env, backoffSeconds: 0, ...options });
  return { reply: await client.ask({ ...request, user }), requests };
}

describe("a refusal", () => {
  it.for([
    refuse(400, "Could not finish the message because max_tokens or model output limit was reached."),
    refuse(403, "Refused.", { metadata: { reasons: ["violence"], flagged_input: "… credit balance …" } }),
  ])("that names the prompt is its error: %j", async (refusal) => {
    const { reply, requests } = await ask("openai", () => refusal);
    expect([reply.status, requests.length]).toEqual(["error", 1]);
  });

  it("in unknown words is the prompt's error only if another prompt gets through", async () => {
    const no = refuse(400, "We would rather not.");
    expect((await ask("openai", ({ user }) => (user === "A log." ? no : { reply: value }))).reply.status).toBe("error");
    expect((await ask("openai", () => no)).reply.status).toBe("outage");
    expect((await ask("openai", ({ index }) => (index === 0 ? no : { reply: value }))).reply.status).toBe("ok");
  });
});

describe("a 200 that holds a failure", () => {
  const half = { message: { content: '{"reason": "the context length' }, finish_reason: "error" };
  it.for([
    { error: { code: 502, message: "Provider went away" } },
    { choices: [half] },
    { choices: [{ ...half, error: { code: 429 } }] },
  ])("is tried again, and never counts against the model: %j", async (body) => {
    const { reply, requests } = await ask("openai", () => ({ status: 200, body }));
    expect([reply.status, requests.length]).toEqual(["outage", 4]);
  });
});

describe("thinking", () => {
  it("is set by level for gpt-oss, whatever it has been named", async () => {
    const { env, tags, requests } = await scriptedModel(() => ({ reply: value }));
    for (const model of tags.models) model.details.family = "gptoss";
    for (const think of [undefined, false, true]) await connectModel("ollama/scripted", { env, think }).ask(request);
    expect(requests.map(({ body }) => body.think)).toEqual(["low", "low", "medium"]);
  });

  it("gets a budget on a Claude model that refuses to adapt", async () => {
    const older = ({ body }: Asked) => {
      if (body.thinking.type === "adaptive") return refuse(400, "adaptive thinking is not supported on this model");
      return "temperature" in body ? refuse(400, "`temperature` may only be set to 1") : { reply: value };
    };
    const { reply, requests } = await ask("anthropic", older, { think: true, replyTokens: 4096 });
    expect(reply.status).toBe("ok");
    expect(requests.at(-1)?.body).toMatchObject({
      max_tokens: 4096,
      thinking: { type: "enabled", budget_tokens: 3072 },
    });
  });
});

describe("Ollama's OpenAI route", () => {
  /** A token a digit. A prompt over the context is cut to half of it, and two tokens. */
  const server = (context: number) => (asked: Asked) => {
    const usage = { prompt_tokens: asked.user.length > context ? context / 2 + 2 : asked.user.length };
    const choices = [{ message: { content: JSON.stringify(value) }, finish_reason: "stop" }];
    return { status: 200, body: { system_fingerprint: "fp_ollama", choices, usage } };
  };
  it.for([
    [4096, 4100, "error"],
    [6000, 6001, "error"],
    [4096, 2050, "ok"],
    [4096, 2048, "ok"],
  ] as const)("with a context of %i and a prompt of %i gives %s", async ([context, tokens, status]) => {
    expect((await ask("openai", server(context), {}, "7".repeat(tokens))).reply.status).toBe(status);
  });
});

describe("a proxy", () => {
  it("carries the request", async () => {
    const { url } = await scriptedModel(() => ({ reply: value }));
    const tunnelled: unknown[] = [];
    const proxy = createServer().on("connect", (asked, client) => {
      tunnelled.push([asked.url, asked.headers["proxy-authorization"]]);
      const model = connect(Number(new URL(url).port), "127.0.0.1");
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      client.pipe(model).pipe(client);
      onTestFinished(() => void (client.destroy(), model.destroy()));
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    const env = { OPENAI_BASE_URL: "http://model.invalid/v1", HTTP_PROXY: `a:b@127.0.0.1:${proxy.address().port}` };
    expect(await connectModel("openai/x", { env }).ask(request)).toMatchObject({ status: "ok", value });
    expect(tunnelled).toEqual([["model.invalid:80", "Basic YTpi"]]);
  });

  it.for([
    ["https://api.model.invalid", "", "secure"],
    ["http://api.model.invalid", "", "any"],
    ["http://localhost:11434", "", undefined],
    ["https://api.model.invalid", "other.invalid, .Model.invalid", undefined],
    ["https://api.model.invalid", "model.invalid:443", undefined],
    ["https://api.model.invalid", "model.invalid:8443,del.invalid", "secure"],
    ["https://api.model.invalid", "*", undefined],
  ])("for %s, with NO_PROXY=%s, is %s", ([url, NO_PROXY, host]) => {
    expect(findProxy(new URL(url), { HTTPS_PROXY: "secure:1", all_proxy: "any:1", NO_PROXY })?.hostname).toBe(host);
  });

  it("is refused by its variable's name if it is not one for http", () => {
    const find = () => findProxy(new URL("https://model.invalid"), { ALL_PROXY: "socks5://me:secret@box" });
    expect(find).toThrow(/ALL_PROXY: it is not/);
  });
});
