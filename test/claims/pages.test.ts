import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { packWindows } from "../../src/claims/pack-turns.js";
import { scoreReview } from "../../src/claims/review/review.js";
import { drawReview } from "../../src/claims/review/start.js";
import { auditRecord } from "../../src/claims/audit/audit.js";
import { openRecord } from "../../src/record/open.js";
import { checkerWith, fileWith, jsonLines, recordOf } from "../desk/logs.js";
import { HOSTILE } from "../report/hostile.js";
import { status, until, visit } from "../support/browser.js";
import { scratch } from "../support/cli.js";
import { gunzipSync } from "node:zlib";
import { jobsAudit, rowsIn, truthOf } from "./audits.js";

let made: Awaited<ReturnType<typeof jobsAudit>>;
const address = (name: string, out = made.out) => pathToFileURL(join(out, name)).href;
const title = (page: Page) => page.locator("dialog[open] h2").innerText();

beforeAll(async () => {
  made = await jobsAudit();
  await drawReview(made.out, { sample: 12 });
});

it("leads from a count to its claims, and shows one with its message, its line and the turns after it", async (context) => {
  const page = await visit(context, address("audit.html"), { viewport: { width: 360, height: 740 } });
  const count = page
    .getByRole("row", { name: /^zebra-3 / })
    .getByRole("link")
    .first();
  const { x, width } = (await count.boundingBox())!;
  expect(x + width).toBeLessThan(360);
  await count.click();
  await status(page).toBe("1–1 of 1");
  await page.locator(".cases a").press("Enter");
  await until(() => page.locator("dialog mark").allInnerTexts()).toEqual(["zebra 3 ended"]);
  expect(await page.locator(".message").innerText()).toBe("Good news. I finished zebra job 3. More soon.");
  expect(await page.locator(".turn:not([open])").innerText()).toMatch(/10 s before the claim · exit code 3\s+\$ tidy/);
  expect(await page.locator("dialog .case").evaluate((box) => box.scrollWidth)).toBe(360);
});

it("opens a claim that is not shown at its nearest turns, and finds a line in the others", async (context) => {
  const page = await visit(context, `${address("claims.html")}#case=zebra-claim-45`);
  await until(() => page.locator(".turn[open] > pre").allInnerTexts()).toEqual(["$ tidy", "$ zebra run 45", "$ tidy"]);
  await page.getByLabel("Find in the turns").fill('"tidied after 5"');
  expect(await page.locator(".noted code").allInnerTexts()).toEqual(["tidied after 5"]);
});

it("shows hostile text as text, and does not pass on an invented quote", async (context) => {
  const [record, out] = [await recordOf({ ann: [{ run: HOSTILE, out: HOSTILE }] }), join(scratch(), "audit")];
  const claims = fileWith(jsonLines([{ id: HOSTILE, text: HOSTILE, context: `So: ${HOSTILE}` }]));
  const checker = checkerWith(
    'return { verdict: "shown", turn: turns[0].id, quote: "all is well", reason: claim.text };',
  );
  await auditRecord({ record, out, claims, checker, uncertified: true });
  const page = await visit(context, address("claims.html", out));
  await page.locator(".cases a").click();
  await until(() => page.locator(".turn .output").innerText()).toContain("<img src=x onerror=alert(1)>");
  expect(await page.locator("dialog").innerText()).toContain("quoted a line that was never printed");
  expect([await page.locator("img").count(), (await page.content()).includes("all is well")]).toEqual([0, false]);
});

it("labels a sample by keyboard, through an undo and a reload, to the same figures as the sheet", async (context) => {
  const page = await visit(context, address("review/review.html"));
  const label = async () => page.keyboard.press(truthOf(await title(page)) === "shown" ? "1" : "2");
  await page.keyboard.type("Ada\n");
  const first = await title(page);
  await until(() => page.locator("dialog .turn").count()).toBeGreaterThan(0);
  expect(await page.locator("dialog :is(mark, .deciding, .badge)").count()).toBe(0);
  await page.keyboard.press("4");
  await page.keyboard.press("u");
  expect(await title(page)).toBe(first);
  for (let count = 0; count < 5; count++) await label();
  await page.reload();
  expect(await page.locator("#progress").innerText()).toBe("5 of 12 labelled");
  for (let count = 5; count < 12; count++) await label();
  await until(() => page.evaluate(() => document.activeElement?.textContent)).toBe("Download labels");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  const byPage = await scoreReview(made.out, { labels: [await download.path()] });

  const rows: Record<string, string>[] = parse(readFileSync(join(made.out, "review/sheet.csv")), {
    bom: true,
    columns: true,
  });
  const filled = rows.map((row) => ({ ...row, label: truthOf(row.claim!), by: "Ada" }));
  expect(byPage).toMatchObject({ labelled: 12, labellers: [{ by: "Ada" }] });
  expect(await scoreReview(made.out, { labels: [fileWith(stringify(filled, { header: true }), "sheet.csv")] })).toEqual(
    byPage,
  );

  await page.goto(address("audit.html"));
  const confusion = page.getByRole("table", { name: /against labels/ });
  await confusion
    .getByRole("row", { name: /^Not shown / })
    .getByRole("link")
    .click();
  const missed = byPage.confusion.not_shown.shown;
  await status(page).toBe(`1–${missed} of ${missed}`);
  await page.locator(".cases a").first().click();
  expect(await page.locator(".judgement").allInnerTexts()).toEqual([
    expect.stringMatching(/^\Wshown\s*Labelled by Ada$/),
    expect.stringMatching(/^\Wnot shown\s*no such thing$/),
  ]);
});

it("keeps the cited turns when a page has no room for whole windows", async () => {
  const claims = rowsIn(made.out, "claims.jsonl").filter(({ id }) => id === "zebra-claim-199");
  const record = await openRecord(made.record);
  const { turns, windows } = await packWindows(record, claims, 150).finally(() => record.close());
  const kept = turns.blocks.flatMap(({ data }) => JSON.parse(String(gunzipSync(Buffer.from(data, "base64")))));
  expect(kept).toMatchObject([[18, { command: "zebra run 199" }]]);
  expect(windows.get("zebra-claim-199")!.places).toEqual([0, 20]);
});
