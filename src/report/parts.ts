import { isFigureColumn, type Table } from "../io/table.js";
import { html, type Html, type HtmlPart } from "./html.js";

export type Tone = "good" | "bad" | "warn" | "plain";

/** Each tone has a sign, so that nothing is told by colour alone. */
const SIGNS: Record<Tone, string> = { good: "✓", bad: "✕", warn: "!", plain: "–" };

export function sign(tone: Tone): Html {
  return html`<span class="sign" aria-hidden="true">${SIGNS[tone]}</span>`;
}

export function badge(tone: Tone, text: string): Html {
  return html`<span class="badge ${tone}">${sign(tone)}${text}</span>`;
}

export function caution(text: string): Html {
  return html`<p class="caution"><b>Caution</b> <span>${text}</span></p>`;
}

export interface Opening {
  headline: string;
  lead: HtmlPart;
  /** Short facts, set like a receipt beside the headline. A hash gets lines of its own. */
  facts: [label: string, value: string][];
  /** Below the lead. */
  more?: HtmlPart;
}

function factList(facts: Opening["facts"]): Html {
  const items = facts.map(
    ([label, value]) =>
      html`<div class="${/^[0-9a-f]{64}$/.test(value) ? "hash" : "fact"}">
        <dt>${label}</dt>
        <dd>${value}</dd>
      </div>`,
  );
  return html`<dl class="receipt">${items}</dl>`;
}

/** The top of a page: what was found, and of what. */
export function opening({ headline, lead, facts, more }: Opening): Html {
  return html`<div class="opening">
    <div>
      <h1>${headline}</h1>
      <p class="lead">${lead}</p>
      ${more}
    </div>
    ${factList(facts)}
  </div>`;
}

export function section(id: string, title: string, lead: HtmlPart, body: HtmlPart): Html {
  return html`<section id="${id}">
    <h2>${title}</h2>
    ${lead && html`<p class="lead">${lead}</p>`}${body}
  </section>`;
}

/** Lets something wide scroll sideways by itself, by keyboard too. */
export function scrolling(label: string, content: HtmlPart): Html {
  return html`<div class="scroll" role="region" aria-label="${label}" tabindex="0">${content}</div>`;
}

/** A table element, from its header's cells and its body's rows. */
export function grid(style: string, label: string, head: HtmlPart, rows: HtmlPart): Html {
  return html`<table class="${style}" aria-label="${label}">
    <thead>
      <tr>
        ${head}
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;
}

export interface LinkedTable extends Table {
  /** On a page, where each cell leads, by row and column. */
  links?: (string | undefined)[][];
}

/** A table with its note. Pass `titled: false` under a heading that already names it. */
export function htmlTable(table: LinkedTable, { titled = true } = {}): Html {
  const cell = (text: string, href: string | undefined): HtmlPart =>
    href ? html`<a href="${href}">${text}</a>` : text;
  const align = (column: number): string => (isFigureColumn(table, column) ? "figure" : "words");
  const head = table.header.map((text, column) => html`<th scope="col" class="${align(column)}">${text}</th>`);
  const rows = table.rows.map(
    (row, at) =>
      html`<tr>
        ${row.map((text, column) => html`<td class="${align(column)}">${cell(text, table.links?.[at]?.[column])}</td>`)}
      </tr>`,
  );
  return html`<figure>
    ${titled && html`<figcaption>${table.title}</figcaption>`}
    ${scrolling(table.title, grid("plain", table.title, head, rows))}
    ${table.note && html`<p class="note">${table.note}</p>`}
  </figure>`;
}
