import { escapeHtml } from "../io/markup.js";

/** Markup that is already safe. Only `html` should make one from text that is not a constant. */
export class Html {
  constructor(readonly markup: string) {}
}

export type HtmlPart = Html | string | number | false | undefined | readonly HtmlPart[];

function markupOf(part: HtmlPart): string {
  if (part instanceof Html) return part.markup;
  if (part === false || part === undefined) return "";
  return typeof part === "object" ? part.map(markupOf).join("") : escapeHtml(String(part));
}

/** A template for HTML and SVG that escapes every value put into it. `false` and `undefined` leave nothing. */
export function html(fixed: TemplateStringsArray, ...parts: HtmlPart[]): Html {
  return new Html(fixed.map((piece, index) => piece.replace(/\n\s+/g, "\n") + markupOf(parts[index])).join(""));
}
