import {
  button,
  caution,
  dotted,
  element,
  folded,
  messageBlock,
  timeWords,
  verdictBadge,
  windowView,
  type Child,
} from "../../../report/browser/index.js";
import type { PageAnswer, PageVerdict, PageWindow } from "./data.js";
import { keepListFresh } from "./list.js";
import { byId, fetched, grounds, wordsOf } from "./parts.js";

const HEADLINES: Record<string, [style: string, words: string]> = {
  shown: ["good", "Done"],
  contradicted: ["bad", "Failed"],
  not_shown: ["", "Not shown"],
};

function logLink({ opens, line }: PageVerdict): Child {
  return opens && element("a", { href: `#${opens}` }, line ? "See the line in the log" : "See the turns");
}

function answerCard(answer: PageAnswer): HTMLElement {
  const [style, words] = HEADLINES[answer.verdict] ?? ["warn", "No answer: the checker failed"];
  const others = answer.agents.map((one) =>
    element("p", {}, verdictBadge(one.verdict), ` ${one.agent} `, logLink(one)),
  );
  return element(
    "div",
    { class: "grounds" },
    element("h2", { class: style }, words),
    element("small", {}, dotted(`Checked: ${answer.claim}`, answer.agent)),
    ...grounds(answer),
    logLink(answer),
    others.length > 0 && folded("more", ["The verdict for each agent"], () => others, answer.agent === undefined),
  );
}

function answerQuestions(form: HTMLFormElement): void {
  let latest = 0;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [own, fields] = [++latest, new FormData(form)];
    const query = { question: String(fields.get("question")), agent: String(fields.get("agent")) };
    byId("answer").replaceChildren(element("p", { class: "note" }, "Checking…"));
    const card = await fetched<PageAnswer>("/ask", query).then(answerCard, (error) =>
      caution("No answer", wordsOf(error)),
    );
    if (own === latest) byId("answer").replaceChildren(card);
  });
}

function windowArticle({ agent, time, claim, turns, cited }: PageWindow): Child[] {
  return [
    element("h2", { id: "case-title" }, claim?.text ?? "The log"),
    element("p", { class: "note" }, dotted(agent, timeWords(time), claim?.source)),
    claim && element("p", { class: "truth-line" }, verdictBadge(claim.verdict), ` ${claim.reason ?? ""}`),
    claim && messageBlock(claim.message, claim.text),
    windowView(turns, { claim: { agent, time }, cited }),
  ];
}

/** The part of the address after # names what is open, so a line of a log can be linked to, and Back closes it. */
function openLinks(dialog: HTMLDialogElement): void {
  let cameFromPage = false;
  const isOpening = (): boolean => location.hash.includes("=");
  const show = async (): Promise<void> => {
    const { hash } = location;
    if (!isOpening()) return dialog.close();
    const parts = await fetched<PageWindow>("/turns", hash.slice(1)).then(windowArticle, (error) => [
      caution("Not found", wordsOf(error)),
    ]);
    if (location.hash !== hash) return;
    const closer = element(
      "div",
      { class: "pager" },
      element("p"),
      button("Close", () => dialog.close()),
    );
    dialog.replaceChildren(closer, element("div", { class: "case", tabindex: "0" }, ...parts));
    if (!dialog.open) dialog.showModal();
    dialog.querySelector("mark")?.scrollIntoView({ block: "nearest" });
  };
  dialog.addEventListener("close", () => {
    if (!isOpening()) return;
    if (cameFromPage) history.back();
    else history.replaceState(null, "", location.search);
  });
  addEventListener("hashchange", () => {
    cameFromPage = true;
    void show();
  });
  void show();
}

document.querySelectorAll("form").forEach(answerQuestions);
document.querySelectorAll("dialog").forEach(openLinks);
void keepListFresh();
