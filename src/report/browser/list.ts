import type { Case, Collection } from "./collection.js";
import { button, element } from "./dom.js";
import { searchable, searchFor } from "./search.js";
import { viewLink, type View } from "./view.js";

const PAGE_SIZE = 12;

const figure = (count: number): string => count.toLocaleString("en-US");

/** A collection's filters and its list of cases, a page at a time. */
export class CaseList<One extends Case> {
  /** Its name and its filters, without an open case. */
  view: View = {};
  found: One[] = [];
  private page = 0;
  private readonly searched = new Map<One, string>();
  private readonly controls = new Map<string, HTMLInputElement | HTMLSelectElement>();
  private readonly rows = element("ol", { class: "cases" });
  private readonly status = element("p", { role: "status" });
  private readonly notice = element("p", { class: "caution", role: "alert" });
  private readonly clear = button("Clear filters", () => {
    this.choose({ exam: this.collection.id });
    this.controls.get("search")?.focus();
  });
  private readonly previous = button("← Previous", () => this.turnTo(this.page - 1));
  private readonly next = button("Next →", () => this.turnTo(this.page + 1));

  constructor(
    readonly collection: Collection<One>,
    private readonly choose: (view: View) => void,
  ) {
    const search = element("input", { type: "search", placeholder: "Any text, or an id" });
    const fields = [this.field("search", "Search", search)];
    for (const { name, label, choices } of collection.filters.filter((filter) => filter.choices.length > 0)) {
      const select = element("select", {}, element("option", { value: "" }, "any"));
      for (const [value, text] of choices) select.append(element("option", { value }, text));
      fields.push(this.field(name, label, select));
    }
    collection.root.replaceChildren(
      element("div", { class: "filters" }, ...fields),
      this.notice,
      element("div", { class: "pager" }, this.status, this.clear, this.previous, this.next),
      this.rows,
    );
    this.filter(this.ownPart({}));
  }

  private field(name: string, label: string, control: HTMLInputElement | HTMLSelectElement): HTMLElement {
    control.id = `${name}-${this.collection.id ?? "filter"}`;
    control.addEventListener("input", () => this.choose({ ...this.view, [name]: control.value }));
    this.controls.set(name, control);
    const style = name === "search" ? "by-search" : "";
    return element("div", { class: style }, element("label", { for: control.id }, label), control);
  }

  private ownPart(view: View): View {
    const names = ["search", ...this.collection.filters.map(({ name }) => name)];
    return { exam: this.collection.id, ...Object.fromEntries(names.map((name) => [name, view[name]])) };
  }

  private textOf(one: One): string {
    const text = this.searched.get(one) ?? searchable([one.id, ...this.collection.texts(one)].join("\n"));
    this.searched.set(one, text);
    return text;
  }

  private filter(view: View): void {
    this.view = view;
    for (const [name, control] of this.controls) {
      if (control.value !== (view[name] ?? "")) control.value = view[name] ?? "";
      control.classList.toggle("set", Boolean(view[name]));
    }
    for (const { name, byLink } of this.collection.filters) {
      this.controls.get(name)?.parentElement?.toggleAttribute("hidden", Boolean(byLink && !view[name]));
    }
    const chosen = this.collection.filters.filter(({ name }) => view[name]);
    const matches = view.search ? searchFor(view.search) : undefined;
    this.clear.hidden = chosen.length === 0 && !matches;
    this.found = this.collection.cases.filter(
      (one) =>
        chosen.every((filter) => filter.fits(one, view[filter.name] ?? "", view)) &&
        (!matches || matches(this.textOf(one))),
    );
    this.turnTo(0);
  }

  /** Follows the address, and names whatever in it is not here. The page stays where it is if the filters do. */
  show(view: View): void {
    const { id, noun, cases, filters } = this.collection;
    const own = this.ownPart(view);
    if (viewLink(own) !== viewLink(this.view)) this.filter(own);
    const missing = [
      view.exam && view.exam !== id && `exam “${view.exam}”`,
      ...filters.map(({ name, label, choices }) => {
        const isMissing = view[name] && !choices.some(([value]) => value === view[name]);
        return isMissing && `${label.toLowerCase()} “${view[name]}”`;
      }),
      view.case && !cases.some((one) => one.id === view.case) && `${noun} “${view.case}”`,
    ].filter(Boolean);
    this.notice.hidden = missing.length === 0;
    this.notice.textContent = missing.length > 0 ? `This page has no ${missing.join(" and no ")}.` : "";
  }

  /** Filters and draws again, after the cases have changed. */
  refresh(): void {
    const { page } = this;
    this.filter(this.view);
    this.turnTo(page);
  }

  /** Puts the keyboard on a case's row, or on the first filter if it has none. */
  focus(id?: string): void {
    const index = this.found.findIndex((one) => one.id === id);
    if (index >= 0) this.turnTo(Math.floor(index / PAGE_SIZE));
    const { root } = this.collection;
    (index >= 0 ? this.rows.querySelectorAll("a")[index % PAGE_SIZE] : root.querySelector("select"))?.focus();
  }

  private turnTo(page: number): void {
    const start = page * PAGE_SIZE;
    const shown = this.found.slice(start, start + PAGE_SIZE);
    if (page !== 0 && shown.length === 0) return;
    this.page = page;
    // Not `disabled`, which would drop the keyboard's focus.
    this.previous.setAttribute("aria-disabled", String(page === 0));
    this.next.setAttribute("aria-disabled", String(start + PAGE_SIZE >= this.found.length));
    this.status.textContent =
      shown.length > 0
        ? `${figure(start + 1)}–${figure(start + shown.length)} of ${figure(this.found.length)}`
        : `No ${this.collection.noun} fits these filters.`;
    this.rows.replaceChildren(...shown.map((one) => this.row(one)));
  }

  private row(one: One): HTMLElement {
    const href = viewLink({ ...this.view, case: one.id });
    return element("li", {}, element("a", { href }, ...this.collection.row(one, this.view)));
  }
}
