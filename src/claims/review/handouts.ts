// What a labeller is given: the page and the sheet. Neither holds anything that the checker said.
import { toCsv } from "../../io/csv-out.js";
import { counted } from "../../io/text.js";
import type { Claim, RecordReader } from "../../record/index.js";
import { html, opening, pageText, renderPage, section } from "../../report/index.js";
import { viewLink } from "../../report/browser/index.js";
import { bothEnds } from "../../terminal/index.js";
import { Texts } from "../audit/page-data.js";
import { BROWSER_STYLES } from "../audit/pages.js";
import type { ReviewData } from "../browser/data.js";
import { packWindows } from "../pack-turns.js";
import { windowText } from "../window-text.js";
import { daysOf } from "../windows.js";
import { QUESTION } from "./guide.js";
import { REVIEW_FILES } from "./stored.js";

/** Excel holds at most 32,767 characters in a cell. */
const CELL = { turns: 20_000, most: 30_000 };

/** `draw` names the draw for the browser's storage. */
export async function reviewPage(claims: readonly Claim[], record: RecordReader, draw: string): Promise<string> {
  const { turns, windows } = await packWindows(record, claims);
  const texts = new Texts();
  const listed = claims.map(({ id, agent, time, text, context }) => ({
    ...{ id, agent: pageText(agent), time, text: pageText(text), places: windows.get(id)?.places },
    message: context === undefined ? undefined : texts.numberOf(context),
  }));
  const data: ReviewData = { claims: listed, messages: texts.all(), turns, draw };
  const headline = `Label ${counted(claims.length, "claim")}`;
  const top = opening({
    headline,
    lead: `${QUESTION} Label them in order, and skip none. This browser keeps your labels until you download them.`,
    more: html`<div class="controls"></div>`,
    facts: [
      ["1 to 4", "label, and go on"],
      ["U", "undo"],
      ["← →", "previous, next"],
      ["Esc", "back to this list"],
    ],
  });
  const browser = html`<div class="card browser">
    <noscript>This page needs JavaScript. Use ${REVIEW_FILES.sheet}.</noscript>
  </div>`;
  const next = html`Then run <code>receipt-bench review AUDIT --labels labels.jsonl</code>.`;
  const body = [top, section("claims", "Claims", ["Download the labels when you are done. ", next], browser)];
  return renderPage({
    title: headline,
    kind: "Review",
    body,
    styles: BROWSER_STYLES,
    script: "src/claims/browser/review.ts",
    data,
  });
}

/** A CSV to fill in. A window that is too long for a cell is cut, and the last column leads to the whole of it. */
export async function reviewSheet(claims: readonly Claim[], record: RecordReader): Promise<string> {
  const windows = new Map<string, string>();
  for await (const { turns, claims: placed } of daysOf(record, claims)) {
    for (const { claim, from, to } of placed) {
      windows.set(claim.id, (await windowText(claim, turns.slice(from, to), { characters: CELL.turns })).text);
    }
  }
  const rows = claims.map(({ id, text, context }) => [
    ...[id, "", "", ""],
    ...[text, context, windows.get(id)].map((cell = "") => bothEnds(cell, CELL.most, "\n[… cut …]\n")),
    REVIEW_FILES.page + viewLink({ case: id }),
  ]);
  return toCsv(["id", "label", "by", "note", "claim", "message", "turns", "whole_window"], rows, { bom: true });
}
