import { printable } from "./text.js";

/** Untrusted text for HTML or SVG, in an element or in a quoted attribute. */
export function escapeHtml(text: string): string {
  return printable(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** What Markdown would read as markup, or turn into a link. An underscore inside a word is neither. */
const MARKDOWN_ACTIVE = /[\\`*[\]<>|&~$@]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\.|^[#+=-](?!\d)/giu;

/** Untrusted text as one line of Markdown, in a paragraph or a table cell. */
export function escapeMarkdown(text: string): string {
  return printable(text.replace(/\s+/g, " ").trim()).replace(MARKDOWN_ACTIVE, "\\$&");
}

/** Untrusted lines as a Markdown code block, in a fence that they cannot close. */
export function markdownBlock(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${printable(text)}\n${fence}`;
}

const LATEX_SPELLINGS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // At the start of a row, these would be read as part of the `\\` before it.
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "–": "--",
  "≤": "$\\leq$",
};

/** Untrusted text as one line of LaTeX. */
export function escapeLatex(text: string): string {
  return printable(text.replace(/\s+/g, " ").trim())
    .replace(/[\\~^<>|[\]*–≤&%$#_{}]/g, (character) => LATEX_SPELLINGS[character] ?? `\\${character}`)
    .replace(/"([^"]*)"/g, "``$1''");
}
