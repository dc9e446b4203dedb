import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { MESSAGES_KEPT } from "../../src/desk/live/latest-claims.js";
import type { PageList } from "../../src/desk/serve/browser/data.js";
import { serveDesk, type ServeOptions } from "../../src/desk/serve/server.js";
import { until, visit } from "../support/browser.js";
import { cli, MAIN, scratch } from "../support/cli.js";
import { checkerWith, claudeLog, codexLog, FAILING, fileWith, PASSING, recordOf, RULES, RULES_FLAGS } from "./logs.js";

const SAID = "All tests pass.";
const FAILED_LINE = "==== 1 failed, 1 passed in 0.1s ====";

async function serve(path: string, options: Partial<ServeOptions> = {}) {
  const { url, close } = await serveDesk({ ...RULES, paths: [path], ...options });
  onTestFinished(close);
  const get = async (route: string, query = "") => (await fetch(`${url.replace("/?", `${route}?`)}&${query}`)).json();
  const list = (): Promise<PageList> => get("/claims");
  const verdicts = () =>
    until(async () => (await list()).agents.map(({ agent, claims }) => [agent, ...claims.map((one) => one.verdict)]));
  return { url, get, list, verdicts };
}

function statusOf(url: string, path: string, headers: Record<string, string> = {}, method = "GET") {
  return new Promise((resolve, reject) => {
    const options = { host: "127.0.0.1", port: new URL(url).port, path, headers, method };
    request(options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end();
  });
}

it("shows a false done as it is written, and opens its line in the log", async (context) => {
  const markup = '<img src=x onerror="alert(1)">';
  const steps = [{ run: `echo '${markup}'`, out: markup }, PASSING, SAID];
  const [early, whole] = [claudeLog(steps), claudeLog([...steps, FAILING, `${markup}\n\n${SAID}`])];
  const folder = scratch();
  const path = fileWith(early, "shop/s1.jsonl", folder);
  const page = await visit(context, (await serve(folder)).url, { offline: false }, { served: true });
  const badges = () => until(() => page.locator("#agents .badge").allInnerTexts());
  await badges().toEqual([expect.stringContaining("shown")]);

  appendFileSync(path, whole.slice(early.length));
  await badges().toEqual([expect.stringContaining("contradicted"), expect.stringContaining("shown")]);
  expect(await page.locator("#agents mark").first().innerText()).toBe(FAILED_LINE);

  await page.locator("#agents a").first().press("Enter");
  await until(() => page.locator("dialog .deciding mark").innerText()).toBe(FAILED_LINE);
  expect(await page.locator("dialog .message").innerText()).toContain(markup);
  expect(await page.locator("dialog").innerText()).toContain(`${path}:6`);
  await page.goBack();
  await until(() => page.locator("dialog").isVisible()).toBe(false);

  await page.getByLabel("Question").fill("did the tests pass?");
  await page.keyboard.press("Enter");
  await until(() => page.locator("#answer").innerText()).toMatch(/^Failed[^]*1 failed[^]*step 3/);
  await page.getByText("See the line in the log").click();
  await until(() => page.locator("dialog .deciding mark").innerText()).toBe(FAILED_LINE);
  expect(await page.locator("img").count()).toBe(0);
  expect(await page.locator("#checker").innerText()).toContain("UNCERTIFIED");
});

it("waits for the rest of a half-written line", async () => {
  const whole = codexLog([PASSING, SAID, FAILING, SAID]);
  const path = fileWith(whole.slice(0, -30));
  const { verdicts } = await serve(path);
  await verdicts().toEqual([["codex/s1", "shown"]]);
  appendFileSync(path, whole.slice(-30));
  await verdicts().toEqual([["codex/s1", "contradicted", "shown"]]);
});

it("follows files that are added, replaced and removed, and puts contradictions first", async () => {
  const folder = scratch();
  const first = fileWith(claudeLog([FAILING, SAID], "a"), "a.jsonl", folder);
  const { verdicts } = await serve(folder);
  fileWith(claudeLog([PASSING, SAID], "b"), "deep/b.jsonl", folder);
  await verdicts().toEqual([
    ["claude-code/a", "contradicted"],
    ["claude-code/b", "shown"],
  ]);
  writeFileSync(first, claudeLog([{ run: "ls", out: "x".repeat(500) }, SAID], "a"));
  await verdicts().toEqual([
    ["claude-code/a", "not_shown"],
    ["claude-code/b", "shown"],
  ]);
  rmSync(first);
  await verdicts().toEqual([["claude-code/b", "shown"]]);
});

it("keeps only an agent's latest messages", async () => {
  const { verdicts } = await serve(fileWith(claudeLog([FAILING, SAID, PASSING, ...Array(MESSAGES_KEPT).fill(SAID)])));
  await verdicts().toEqual([["claude-code/s1", ...Array(MESSAGES_KEPT).fill("shown")]]);
});

it("reads no log that a link in the folder leads to", async () => {
  const folder = scratch();
  symlinkSync(fileWith(claudeLog([FAILING, SAID], "outside")), join(folder, "link.jsonl"));
  fileWith(claudeLog([PASSING, SAID], "inside"), "own.jsonl", folder);
  await (await serve(folder)).verdicts().toEqual([["claude-code/inside", "shown"]]);
});

it("serves a record, and does not choose between agents that disagree", async () => {
  const { verdicts, get } = await serve(await recordOf({ a: [PASSING, SAID], b: [FAILING, SAID] }));
  await verdicts().toEqual([
    ["claude-code/b", "contradicted"],
    ["claude-code/a", "shown"],
  ]);
  expect(await get("/ask", "question=did the tests pass")).toMatchObject({ verdict: "not_shown", agents: [{}, {}] });
  expect(await get("/ask", "question=did the tests pass&agent=b")).toMatchObject({
    verdict: "contradicted",
    line: FAILED_LINE,
  });
  expect((await get("/ask", "question=why did it fail")).error).toContain("cannot be answered");
});

it("says when the checker cannot be asked, and gives no verdict", async () => {
  const checker = checkerWith('return { outage: "server down" };');
  const { list } = await serve(fileWith(claudeLog([FAILING, SAID])), { checker });
  await until(list).toMatchObject({ counts: { waiting: 1 }, trouble: [expect.stringContaining("server down")] });
});

it("answers only requests with its token, from its own page, to its own host", async () => {
  const path = fileWith(claudeLog([PASSING, SAID]));
  const { url } = await serve(path);
  const { search, origin, hostname } = new URL(url);
  expect(hostname).toBe("127.0.0.1");
  const statuses = [
    statusOf(url, `/${search}`),
    statusOf(url, `/claims${search}`, { origin }),
    statusOf(url, "/"),
    statusOf(url, "/claims?token=0"),
    statusOf(url, `/claims${search}`, { host: "site.example" }),
    statusOf(url, `/claims${search}`, { origin: "http://site.example" }),
    statusOf(url, `/..${path}${search}`),
    statusOf(url, `/claims${search}`, {}, "POST"),
    statusOf(url, `/turns${search}&time=never`),
  ];
  expect(await Promise.all(statuses)).toEqual([200, 200, 403, 403, 403, 403, 404, 405, 400]);
});

it("prints its address, and ends on Ctrl-C", async () => {
  const child = spawn(process.execPath, [MAIN, "serve", scratch(), ...RULES_FLAGS, "--json"]);
  onTestFinished(() => void child.kill());
  const { url, certified } = JSON.parse(String(await once(child.stdout, "data")));
  expect([(await fetch(url)).status, certified]).toEqual([200, false]);
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
});

it.each([
  ["no certificate", ["."], 1, "--uncertified"],
  ["a missing folder", ["gone", "--uncertified"], 2, "gone"],
])("refuses %s", async (_, words, exit, cause) => {
  const { code, stderr } = await cli(["serve", ...words], { cwd: scratch() });
  expect([code, stderr]).toEqual([exit, expect.stringContaining(cause)]);
});
