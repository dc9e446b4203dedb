import { chromium, type Browser, type Page } from "playwright-core";
import { afterAll, expect, type TestContext } from "vitest";
import { needProgram } from "./needs.js";

const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

let browser: Browser | undefined;
afterAll(() => browser?.close());

/** Opens a page, and fails the test on any script error, broken policy, alert or request. */
export async function visit(
  context: TestContext,
  url: string,
  options: Parameters<Browser["newPage"]>[0] = {},
  { served = false } = {},
) {
  browser ??= await chromium.launch({ executablePath: needProgram(context, "chromium"), args: OFFLINE });
  const page = await browser.newPage({ offline: !served, ...options });
  const trouble: string[] = [];
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("dialog", (dialog) => (trouble.push("alert"), dialog.dismiss()));
  const isOwn = (address: string) => served && address.startsWith(`${new URL(url).origin}/`);
  page.on("request", (request) => request.isNavigationRequest() || isOwn(request.url()) || trouble.push(request.url()));
  context.onTestFinished(async () => {
    await page.close();
    expect(trouble).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export const until = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 30_000 });
export const status = (page: Page) => until(() => page.locator(".browser [role=status]").first().innerText());
