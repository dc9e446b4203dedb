import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { toCsv } from "../../src/io/csv-out.js";
import { escapeLatex, escapeMarkdown, markdownBlock } from "../../src/io/markup.js";
import { percent } from "../../src/io/table.js";
import { html } from "../../src/report/html.js";

it("CSV defuses formulas and escapes, and leaves numbers and plain text alone", () => {
  const row = ["=cmd()", " +1", "-2", "@SUM(A1)", "\t=1", "\r=1", "\x1b[31m", 'a,"b"\nc', -2, true, null];
  const expected = [
    "'=cmd()",
    "' +1",
    "'-2",
    "'@SUM(A1)",
    "'\t=1",
    "\\x0d=1",
    "\\x1b[31m",
    'a,"b"\nc',
    "-2",
    "true",
    "",
  ];
  expect(parse(toCsv(row.map(String), [row]))[1]).toEqual(expected);
  expect(toCsv(["a"], [["x;=cmd()"]])).toBe('a\n"x;=cmd()"\n');
});

it("Markdown keeps tags, pipes, links and line breaks as text", () => {
  expect(escapeMarkdown("<b>a|b</b>\n[x](http://y) _z_ no_record")).toBe(
    "\\<b\\>a\\|b\\</b\\> \\[x\\](http\\://y) \\_z\\_ no_record",
  );
  expect(markdownBlock("````\n# out")).toBe("`````text\n````\n# out\n`````");
});

it("LaTeX keeps commands and specials as text", () => {
  expect(escapeLatex("\\input{x} 50% & $_#^^41")).toBe(
    "\\textbackslash{}input\\{x\\} 50\\% \\& \\$\\_\\#\\textasciicircum{}\\textasciicircum{}41",
  );
});

it("an HTML template escapes its values, once", () => {
  const inner = html`<i>${"<&>"}</i>`;
  expect(html`<b title="${'"x'}">${[inner, false, 0]}</b>`.markup).toBe(
    '<b title="&#34;x"><i>&#60;&#38;&#62;</i>0</b>',
  );
});

it("a percentage is 0.0% or 100.0% only when it is exactly that", () => {
  expect([0, 0.0001, 0.8125, 0.9999, 1].map(percent)).toEqual(["0.0%", "<0.1%", "81.3%", ">99.9%", "100.0%"]);
});
