import { oneLine } from "../io/text.js";
import { html, type Html, type HtmlPart } from "./html.js";

/** The colours of a figure for print. In a page, the style sheet replaces them. */
export const INK = {
  text: "#1b1f24",
  faint: "#59626d",
  rule: "#dfe2e6",
  good: "#0f6b5c",
  bad: "#b3341f",
  paper: "#ffffff",
};

const CHARACTER_WIDTH = 7.2;
const LONGEST_LABEL = 72;

/** Room for the longest of these labels. */
export function labelWidth(labels: readonly string[]): number {
  return Math.ceil(Math.max(4, ...labels.map((label) => oneLine(label, LONGEST_LABEL).length)) * CHARACTER_WIDTH) + 12;
}

export interface TextStyle {
  anchor?: "start" | "middle" | "end";
  fill?: string;
  bold?: boolean;
}

export function svgText(
  x: number,
  y: number,
  text: string,
  { anchor = "start", fill = INK.text, bold }: TextStyle = {},
): Html {
  const shown = oneLine(text, LONGEST_LABEL);
  return html`<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${fill}" font-weight="${bold ? 700 : 400}"
    >${shown}</text
  >`;
}

/** A whole SVG file, on white, with no styles or fonts to fetch. */
export function svgFile(title: string, width: number, height: number, content: HtmlPart): string {
  const font = "Helvetica, Arial, sans-serif";
  return `${
    html`<svg
      xmlns="http://www.w3.org/2000/svg"
      width="${width}"
      height="${height}"
      viewBox="0 0 ${width} ${height}"
      font-family="${font}"
      font-size="12"
      role="img"
    >
      <title>${title}</title>
      <rect width="${width}" height="${height}" fill="${INK.paper}" />
      ${content}
    </svg>`.markup
  }\n`;
}
