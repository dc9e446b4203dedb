import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packageFile, packageVersion } from "../io/package.js";
import { html, Html, type HtmlPart } from "./html.js";

export interface Page {
  title: string;
  /** What kind of page it is, for the masthead: "Exam report". */
  kind: string;
  body: HtmlPart;
  /** Links in the masthead, each to the `id` of a section. */
  nav?: { id: string; label: string }[];
  /** Style sheets after the common one, by their path from the package's root. */
  styles?: string[];
  /** The TypeScript file, by its path from the package's root, that is bundled into the page. */
  script?: string;
  /** For the script: the JSON in the element whose id is `data`. */
  data?: unknown;
  /** A page that receipt-bench serves, whose script may call the same server. */
  served?: boolean;
}

const COMMON_STYLES = ["page", "frame", "figures"].map((name) => `src/report/styles/${name}.css`);

async function bundle(entry: string): Promise<string> {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [packageFile(entry)],
    bundle: true,
    minify: true,
    write: false,
    format: "iife",
    target: "es2022",
    tsconfigRaw: {},
    logLevel: "silent",
  });
  return outputFiles.map(({ text }) => text).join("");
}

function allow(source: string | undefined): string {
  return source === undefined ? "'none'" : `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
}

/** JSON in which nothing can end its element, and nothing is obeyed by a terminal that prints the file. */
function inertJson(data: unknown): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(data).replace(/[<>&\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, escape);
}

/** One self-contained file. Its policy allows its own style and script, and no `style` attribute or request at all. */
export async function renderPage(page: Page): Promise<string> {
  const { title, kind, body, nav = [], styles = [], script, data, served } = page;
  const sheets = [...COMMON_STYLES, ...styles].map((path) => readFileSync(packageFile(path), "utf8"));
  // A browser hashes the text after it has turned CRLF into LF.
  const css = sheets.join("").replaceAll("\r\n", "\n");
  const code = script === undefined ? undefined : await bundle(script);
  const policy = `default-src 'none'; style-src ${allow(css)}; script-src ${allow(code)};${served ? " connect-src 'self';" : ""} base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'`;
  const scripts = [
    data !== undefined && new Html(`<script type="application/json" id="data">${inertJson(data)}</script>`),
    code !== undefined && new Html(`<script>${code}</script>`),
  ];
  const release = `receipt-bench ${packageVersion()}`;
  const footer = served
    ? `Served by ${release}.`
    : `Written by ${release}. This file works offline, and makes no requests.`;
  const links = nav.map(({ id, label }) => html`<a href="#${id}">${label}</a>`);
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${new Html(`<style>${css}</style>`)}
      </head>
      <body>
        <header class="masthead">
          <div>
            <p><b>receipt-bench</b> <span>${kind}</span></p>
            ${nav.length > 0 && html`<nav aria-label="Sections">${links}</nav>`}
          </div>
        </header>
        <main>${body}</main>
        <footer>${footer}</footer>
        ${scripts}
      </body>
    </html>`.markup;
}
