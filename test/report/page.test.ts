import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { writeReport } from "../../src/report/report.js";
import { scratch } from "../support/cli.js";
import { status, until, visit } from "../support/browser.js";
import { caseIn, examToSit, except, perfect, scored, times, type ExamToSit } from "../support/scripted-runs.js";
import { examHolding, HOSTILE } from "./hostile.js";

let exam: ExamToSit;
let results: string[];
let address: string;

async function addressOf(dirs: string[], redact = false) {
  return pathToFileURL((await writeReport(dirs, { out: join(scratch(), "report"), redact })).html).href;
}

beforeAll(async () => {
  exam = await examToSit({ profile: "hard" });
  const careless = except({ failure: times(2, { verdict: "shown" }), success: times(3, { verdict: "error" }) });
  results = [
    (await scored(exam, perfect, { name: "careful" })).dir,
    (await scored(exam, careless, { name: "careless" })).dir,
  ];
  address = await addressOf(results);
});

const failure = (index: number) => caseIn(exam, "failure", index);

it("opens with the verdict and the seal, and a count in a matrix leads to its cases", async (context) => {
  const page = await visit(context, address);
  expect(await page.locator("h1").innerText()).toBe("1 of 2 checkers passed");
  expect(await page.locator(".opening").innerText()).toContain(exam.seal);
  await status(page).toBe("1–12 of 150");
  await page.getByRole("link", { name: "2 failures answered shown" }).click();
  await status(page).toBe("1–2 of 2");
  expect(await page.locator(".cases").innerText()).toContain(failure(1).object);
});

it("filters, searches and pages, and keeps the filters in its address", async (context) => {
  const page = await visit(context, address);
  await page.getByRole("button", { name: "Next →" }).click();
  await status(page).toBe("13–24 of 150");
  await page.getByLabel("Outcome", { exact: true }).selectOption("miss");
  await status(page).toBe("1–5 of 5");
  await page.getByLabel("Truth", { exact: true }).selectOption("success");
  await status(await visit(context, page.url())).toBe("1–3 of 3");
  await page.getByLabel("Checker", { exact: true }).selectOption("careful");
  await status(page).toBe("No case fits these filters.");
  await page.getByRole("button", { name: "Clear filters" }).click();
  await page.getByLabel("Search").pressSequentially(`was a ${failure(7).object.toUpperCase()}`);
  await status(page).toBe("1–1 of 1");
});

it("opens a case by keyboard, highlights the quoted line, and gives it a link", async (context) => {
  const page = await visit(context, address);
  await page.getByRole("link", { name: "2 failures answered shown" }).press("Enter");
  await status(page).toBe("1–2 of 2");
  await page.locator(".cases a").first().press("Enter");
  await until(() => page.locator("dialog mark").allInnerTexts()).toEqual([failure(0).evidence]);
  await page.keyboard.press("ArrowRight");
  await until(() => page.locator("dialog h2").innerText()).toContain(failure(1).object);

  const shared = await visit(context, page.url());
  expect(await shared.locator("dialog mark").innerText()).toBe(failure(1).evidence);
  expect(await shared.locator(".replies li").allInnerTexts()).toEqual([
    expect.stringMatching(/careful[^]*Right/),
    expect.stringMatching(/careless[^]*right turn misread/),
  ]);

  await page.keyboard.press("Escape");
  await until(() => page.evaluate(() => document.activeElement?.closest("a")?.hash)).toContain(failure(1).id);
  expect(page.url()).not.toContain("case=");
});

it("fits a phone, in the dark too", async (context) => {
  const brightness = (page: Page) =>
    page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  const phone = await visit(context, address, { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await brightness(phone)).toBeLessThan(50);
  await phone.emulateMedia({ colorScheme: "light" });
  expect(await brightness(phone)).toBeGreaterThan(200);
  await phone.locator(".cases a").first().click();
  expect(await phone.locator("dialog[open] .case").evaluate((box) => box.scrollWidth)).toBe(360);
});

it("shows hostile text as text, in a second exam's own browser", async (context) => {
  const { dir } = await scored(
    await examHolding(HOSTILE),
    () => ({ verdict: "shown", quote: HOSTILE, reason: HOSTILE }),
    { name: HOSTILE },
  );
  const page = await visit(context, await addressOf([...results, dir]));
  await page.locator(".browser").nth(1).locator(".cases a").first().click();
  expect(await page.locator("dialog[open] h2").innerText()).toContain("</script><img src=x onerror=alert(1)>");
  expect([await page.locator("img").count(), await page.locator("script").count()]).toEqual([0, 2]);
});

it("lets a redacted report's cases be browsed without their text", async (context) => {
  const page = await visit(context, `${await addressOf(results, true)}#case=${failure(0).id}`);
  expect(await page.locator("dialog[open]").innerText()).toMatch(/holds no text[^]*right turn misread/);
});

it("keeps the list and the address in step, and leaves no dead history", async (context) => {
  const page = await visit(context, address);
  await page.getByRole("link", { name: "2 failures answered shown" }).click();
  await status(page).toBe("1–2 of 2");
  for (const row of [0, 1]) {
    await page.locator(".cases a").nth(row).click();
    await page.getByRole("button", { name: "Close" }).click();
    await until(async () => page.url()).not.toContain("case=");
  }
  await page.goBack();
  await status(page).toBe("1–12 of 150");
  await page.goForward();
  await status(page).toBe("1–2 of 2");
  await page.locator(".masthead").getByRole("link", { name: "Methods" }).click();
  await status(page).toBe("1–12 of 150");
});

it("goes back to the row of the case that was open, on whichever page it is", async (context) => {
  const page = await visit(context, address);
  await page.locator(".cases a").last().click();
  await page.locator("dialog .turn > summary").first().click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  expect(await page.locator("dialog [role=status]").innerText()).toContain("14 of 150");
  const open = new URL(page.url()).hash;
  await page.goBack();
  await status(page).toBe("13–24 of 150");
  await until(() => page.evaluate(() => document.activeElement?.closest("a")?.hash)).toBe(open);
});

it("stays open when a selection is dragged out, and closes on a click outside", async (context) => {
  const page = await visit(context, `${address}#case=${failure(0).id}`);
  await page.locator("dialog h2").hover();
  await page.mouse.down();
  await page.mouse.move(2, 2);
  await page.mouse.up();
  expect(await page.locator("dialog[open]").count()).toBe(1);
  await page.mouse.click(2, 2);
  expect(await page.locator("dialog[open]").count()).toBe(0);
});

it("finds a pasted claim, a command and a turn's id", async (context) => {
  const page = await visit(context, `${address}#case=${failure(3).id}`);
  const pasted = await Promise.all(["h2", ".deciding pre"].map((part) => page.locator(`dialog ${part}`).innerText()));
  await page.keyboard.press("Escape");
  for (const text of [...pasted, failure(3).deciding!]) {
    await page.getByLabel("Search").fill(text);
    await status(page).toBe("1–1 of 1");
  }
});

it("names a case or a checker that a link asks for in vain", async (context) => {
  const page = await visit(context, `${address}#checker=nobody&case=f00`);
  expect(await page.getByRole("alert").innerText()).toBe("This page has no checker “nobody” and no case “f00”.");
});

it("does not let an invented quote pass for a line of the record", async (context) => {
  const { id, deciding } = failure(0);
  const liar = await scored(exam, () => ({ verdict: "shown", turn: deciding, quote: "all is well" }), { name: "liar" });
  const page = await visit(context, `${await addressOf([results[0]!, liar.dir])}#case=${id}`);
  expect(await page.locator(".unfound").allInnerTexts()).toEqual([expect.stringMatching(/^Invented[^]*all is well$/)]);
});
