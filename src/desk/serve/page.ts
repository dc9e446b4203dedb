import { certifiedWords } from "../../claims/index.js";
import { printable } from "../../io/text.js";
import { html, renderPage } from "../../report/index.js";
import type { Desk } from "../live/desk.js";

/** The page holds no record text. Its script asks the server for that. */
export function deskPage({ admission, isLive }: Desk): Promise<string> {
  const words = printable(`${certifiedWords(admission)}\n${admission.certificate?.covers ?? ""}`);
  const cautions = admission.certificate?.cautions ?? [];
  const body = html`<h1>Is it done?</h1>
    <form id="ask" class="card">
      <label
        >Question <input name="question" required placeholder="Did the checkout tests pass?" autocomplete="off"
      /></label>
      <label>Agent <input name="agent" list="names" placeholder="Any" autocomplete="off" /></label>
      <datalist id="names"></datalist>
      <button>Ask</button>
      <div id="answer" aria-live="polite"></div>
    </form>
    <section id="claims">
      <h2>Latest claims</h2>
      <p class="lead">${isLive && "New ones appear as the logs are written. "}Contradictions come first.</p>
      <input id="search" type="search" placeholder="Find an agent or a claim" aria-label="Find an agent or a claim" />
      <div id="state" role="status"></div>
      <div id="agents" class="stack"></div>
    </section>
    <section id="checker">
      <h2>The checker</h2>
      <p class="card">${words}</p>
      ${cautions.map((text) => html`<p class="caution"><b>Caution</b><span>${printable(text)}</span></p>`)}
    </section>
    <dialog aria-labelledby="case-title"></dialog>`;
  return renderPage({
    title: "Receipt Desk",
    kind: `Receipt Desk · ${printable(admission.checker.name)}`,
    nav: [
      { id: "claims", label: "Claims" },
      { id: "checker", label: admission.certified ? "Certificate" : "UNCERTIFIED" },
    ],
    body,
    styles: ["src/report/styles/browser.css", "src/report/styles/case.css", "src/desk/serve/desk.css"],
    script: "src/desk/serve/browser/main.ts",
    served: true,
  });
}
