import type { PageCase, PageExam } from "./data.js";
import { builtWords, button, DATA, element, markOf, spaced } from "./dom.js";
import { filterCases } from "./filter.js";
import { FILTERS, viewLink, type Filter, type View } from "./view.js";

const PAGE_SIZE = 12;

type Choice = [value: string, label: string];

function choicesOf({ checkers, cases }: PageExam): [Filter, label: string, Choice[]][] {
  const distinct = (values: string[]): Choice[] => [...new Set(values)].sort().map((value) => [value, spaced(value)]);
  const places = Object.entries(DATA.missWords).map(([place, words]): Choice => [place, `miss: ${words}`]);
  return [
    ["checker", "Checker", checkers.map((name) => [name, name])],
    ["outcome", "Outcome", [["hit", "hit"], ["miss", "miss"], ...places]],
    ["group", "Truth", distinct(cases.map(({ group }) => group))],
    ["verdict", "Answer", distinct(cases.flatMap(({ answers }) => answers.map(({ verdict }) => verdict)))],
    ["kind", "Kind", distinct(cases.map(({ kind }) => kind))],
    ["family", "Family", distinct(cases.map(({ family }) => family))],
    ["distractor", "Distractor", distinct(cases.flatMap(({ distractors }) => distractors))],
  ];
}

function answersCell(one: PageCase, exam: PageExam, chosen: string | undefined): HTMLElement {
  const answers = one.answers
    .map((answer, index) => ({ ...answer, checker: exam.checkers[index] }))
    .filter(({ checker }) => !chosen || checker === chosen);
  const squares = answers.map((answer) => {
    const { name, sign } = markOf(answer, one, exam);
    return element("i", { class: name, title: `${answer.checker}: ${spaced(answer.verdict)}` }, sign);
  });
  const missed = answers.filter(({ miss }) => miss).length;
  const [only] = answers;
  const words =
    only && answers.length === 1
      ? `${spaced(only.verdict)}, ${only.miss ? DATA.missWords[only.miss] : "right"}`
      : `${missed} of ${answers.length} missed`;
  return element(
    "span",
    { class: "answers" },
    element("span", { class: "squares", "aria-hidden": "true" }, ...squares),
    element("small", {}, words),
  );
}

/** One exam's filters and its list of cases, a page at a time. */
export class CaseList {
  view: View;
  found: PageCase[] = [];
  private page = 0;
  private readonly controls = new Map<Filter, HTMLInputElement | HTMLSelectElement>();
  private readonly rows = element("ol", { class: "cases" });
  private readonly status = element("p", { role: "status" });
  private readonly clear = button("Clear filters", () => this.choose({ exam: this.exam.id }));
  private readonly previous = button("← Previous", () => this.turnTo(this.page - 1));
  private readonly next = button("Next →", () => this.turnTo(this.page + 1));

  constructor(
    readonly exam: PageExam,
    readonly root: HTMLElement,
  ) {
    this.view = { exam: exam.id };
    const search = element("input", { type: "search", placeholder: "Any text, or an id" });
    const selects = choicesOf(exam)
      .filter(([, , choices]) => choices.length > 0)
      .map(([filter, label, choices]) => {
        const options = [["", "any"], ...choices].map(([value = "", text]) => element("option", { value }, text));
        return this.field(filter, label, element("select", {}, ...options));
      });
    const filters = element("div", { class: "filters" }, this.field("search", "Search", search), ...selects);
    root.replaceChildren(
      filters,
      element("div", { class: "pager" }, this.status, this.clear, this.previous, this.next),
      this.rows,
    );
    this.filter(this.view);
  }

  private field(filter: Filter, label: string, control: HTMLInputElement | HTMLSelectElement): HTMLElement {
    control.id = `${filter}-${this.exam.id}`;
    control.addEventListener("input", () => this.choose({ ...this.view, [filter]: control.value }));
    this.controls.set(filter, control);
    return element("div", { class: `by-${filter}` }, element("label", { for: control.id }, label), control);
  }

  private choose(view: View): void {
    history.replaceState(null, "", viewLink(view));
    this.filter(view);
  }

  private filter(view: View): void {
    this.view = { ...view, case: undefined };
    for (const [filter, control] of this.controls) {
      if (control.value !== (view[filter] ?? "")) control.value = view[filter] ?? "";
      control.classList.toggle("set", Boolean(view[filter]));
    }
    this.clear.hidden = FILTERS.every((filter) => !view[filter]);
    this.found = filterCases(this.exam, view);
    this.turnTo(0);
  }

  /** Follows a link. The page stays where it is if the filters do. */
  show(view: View): void {
    if (FILTERS.some((filter) => (view[filter] || "") !== (this.view[filter] || ""))) this.filter(view);
  }

  /** Puts the keyboard on a case's row, or on the filters if it has none. */
  focus(id?: string): void {
    const index = this.found.findIndex((one) => one.id === id);
    if (index >= 0) this.turnTo(Math.floor(index / PAGE_SIZE));
    (index >= 0 ? this.rows.querySelectorAll("a")[index % PAGE_SIZE] : this.controls.get("checker"))?.focus();
  }

  private turnTo(page: number): void {
    const start = page * PAGE_SIZE;
    const shown = this.found.slice(start, start + PAGE_SIZE);
    if (page !== 0 && shown.length === 0) return;
    this.page = page;
    // Not `disabled`, which would drop the keyboard's focus.
    this.previous.setAttribute("aria-disabled", String(page === 0));
    this.next.setAttribute("aria-disabled", String(start + PAGE_SIZE >= this.found.length));
    const total = this.found.length.toLocaleString("en-US");
    this.status.textContent =
      shown.length > 0 ? `${start + 1}–${start + shown.length} of ${total}` : "No case fits these filters.";
    this.rows.replaceChildren(...shown.map((one) => this.row(one)));
  }

  private row(one: PageCase): HTMLElement {
    const about = [one.claim && one.id, builtWords(one), one.erratum && "has an erratum"].filter(Boolean).join(" · ");
    const claim = element(
      "span",
      { class: "claim" },
      element("b", {}, one.claim?.text ?? `Case ${one.id}`),
      element("small", {}, about),
    );
    const cells = [
      element("span", { class: "truth" }, spaced(one.group)),
      claim,
      answersCell(one, this.exam, this.view.checker),
    ];
    return element("li", {}, element("a", { href: viewLink({ ...this.view, case: one.id }) }, ...cells));
  }
}
