// The script of a review's page.
import {
  button,
  CaseBrowser,
  caution,
  element,
  isShortcut,
  packedWindowView,
  pageData,
  spaced,
  verdictBadge,
  type Child,
  type Choice,
} from "../../report/browser/index.js";
import { GUIDE, QUESTION } from "../review/guide.js";
import type { LabelName } from "../review/stored.js";
import { claimHeading } from "./claim.js";
import type { PageClaim, ReviewData } from "./data.js";
import { Labels } from "./labels.js";

const { claims, messages, turns, draw } = pageData<ReviewData>();
const labels = new Labels(`receipt-bench review ${draw}`);
const labelOf = ({ id }: PageClaim): LabelName | undefined => labels.of(id).label;

function keyed(key: string, name: string, onClick: () => void): HTMLButtonElement {
  const made = button(name, onClick);
  made.prepend(element("kbd", { "aria-hidden": "true" }, key));
  made.setAttribute("aria-keyshortcuts", key);
  return made;
}

const choices = GUIDE.map(({ label, name }, at) => ({
  label,
  key: `${at + 1}`,
  control: keyed(`${at + 1}`, name, () => give(label)),
}));
const note = element("input", { placeholder: "Note (optional)", "aria-label": "Note" });
const labeller = element("input", {
  id: "labeller",
  placeholder: "Your name",
  "aria-label": "Your name",
  required: "",
});
const bar = element("progress", { max: String(claims.length), "aria-label": "Labelled" });
const [done, doneInDialog] = [element("p", { role: "status", id: "progress" }), element("p")];
const start = button("Start labelling", () => openUnlabelled());
const save = button("Download labels", download);

function showProgress(): void {
  const count = claims.filter(labelOf).length;
  bar.value = count;
  done.textContent = doneInDialog.textContent = `${count} of ${claims.length} labelled`;
  start.textContent = count === 0 ? "Start labelling" : "Go on labelling";
  start.hidden = count === claims.length;
}

function changed(): void {
  browser.refresh();
  showProgress();
}

/** Opens the next claim with no label, or else goes to the download. */
function openUnlabelled(): void {
  const from = browser.current ? claims.indexOf(browser.current) + 1 : 0;
  const next = [...claims.slice(from), ...claims].find((one) => !labelOf(one));
  if (next) browser.open(next.id);
  else browser.close(labels.by ? save : labeller);
}

function give(label: LabelName): void {
  if (!browser.current) return;
  labels.setLabel(browser.current.id, label);
  changed();
  openUnlabelled();
}

function undo(): void {
  const id = labels.undo();
  changed();
  if (id !== undefined) browser.open(id);
}

function download(): void {
  if (!labeller.reportValidity()) return;
  const rows = claims.filter(labelOf).map(({ id }) => {
    const entry = labels.of(id);
    return `${JSON.stringify({ id, label: entry.label, by: labeller.value.trim(), note: entry.note || undefined })}\n`;
  });
  element("a", { href: URL.createObjectURL(new Blob(rows)), download: "labels.jsonl" }).click();
}

function guide(): HTMLElement {
  const terms = GUIDE.flatMap(({ name, when }, at) => [
    element("dt", {}, element("kbd", {}, `${at + 1}`), name),
    element("dd", {}, when),
  ]);
  return element("aside", { class: "guide" }, element("p", {}, QUESTION), element("dl", {}, ...terms));
}

function article(one: PageClaim): HTMLElement {
  for (const { label, control } of choices) control.setAttribute("aria-pressed", String(label === labelOf(one)));
  note.value = labels.of(one.id).note ?? "";
  const window = one.places && packedWindowView(turns, one.places, { claim: one });
  const claim = element(
    "div",
    {},
    ...claimHeading(one, messages),
    element("h3", {}, "The agent's turns before it"),
    window,
  );
  return element("article", { class: "labelling" }, claim, guide());
}

function row(one: PageClaim): Child[] {
  const label = labelOf(one);
  const about = element("span", { class: "claim" }, element("b", {}, one.text), element("small", {}, one.agent));
  return [label ? verdictBadge(label) : element("small", {}, "no label yet"), about];
}

const browser = new CaseBrowser<PageClaim>(
  [...document.querySelectorAll<HTMLElement>(".browser")].map((root) => ({
    ...{ noun: "claim", root, cases: claims, row, article },
    filters: [
      {
        ...{ name: "label", label: "Label" },
        choices: ["none", ...GUIDE.map(({ label }) => label)].map((value): Choice => [value, spaced(value)]),
        fits: (one, value) => (labelOf(one) ?? "none") === value,
      },
    ],
    texts: ({ text, agent }) => [text, agent],
  })),
  element(
    "div",
    { class: "keys" },
    ...choices.map(({ control }) => control),
    keyed("U", "Undo", undo),
    note,
    doneInDialog,
  ),
);

addEventListener("keydown", (event) => {
  if (!isShortcut(event) || event.repeat) return;
  if (event.key.toLowerCase() === "u") undo();
  const choice = choices.find(({ key }) => key === event.key);
  if (!choice) return;
  // The last label moves the keyboard to the name's field, which must not get the key.
  event.preventDefault();
  give(choice.label);
});
note.addEventListener("input", () => browser.current && labels.setNote(browser.current.id, note.value));
note.addEventListener("keydown", ({ key }) => key === "Enter" && document.querySelector<HTMLElement>(".case")?.focus());
labeller.value = labels.by;
labeller.addEventListener("input", () => labels.setName(labeller.value));
labeller.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  (start.hidden ? save : start).click();
});

const clear = button("Clear labels", () => {
  labels.clear();
  changed();
});
const controls = document.querySelector(".controls");
controls?.append(labeller, start, save, clear, keyed("U", "Undo", undo), bar, done);
if (!labels.isKept)
  controls?.after(caution("Caution", "This browser keeps nothing, so download your labels before you reload."));
showProgress();
if (!browser.current) (labels.by ? start : labeller).focus({ preventScroll: true });
