import { caseArticle } from "./case.js";
import type { PageCase } from "./data.js";
import { button, element } from "./dom.js";
import type { CaseList } from "./list.js";
import { viewLink } from "./view.js";

/** The open case. The arrow keys step through its list, and Escape goes back to it. */
export class CaseDialog {
  private current: { list: CaseList; one: PageCase } | undefined;
  private readonly place = element("p", { role: "status" });
  private readonly previous = button("←", () => this.step(-1));
  private readonly next = button("→", () => this.step(1));
  private readonly copy = button("Copy link", () => void this.copyLink());
  private readonly body = element("div", { class: "case", tabindex: "0" });
  private readonly dialog = element("dialog", { "aria-labelledby": "case-title" });

  constructor() {
    const { dialog } = this;
    this.previous.setAttribute("aria-label", "Previous case");
    this.next.setAttribute("aria-label", "Next case");
    const close = button("Close", () => dialog.close());
    dialog.append(
      element("div", { class: "pager" }, this.place, this.previous, this.next, this.copy, close),
      this.body,
    );
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
    dialog.addEventListener("close", () => this.closed());
    dialog.addEventListener("keydown", ({ key, altKey, metaKey, shiftKey }) => {
      if (!altKey && !metaKey && !shiftKey && (key === "ArrowLeft" || key === "ArrowRight"))
        this.step(key === "ArrowLeft" ? -1 : 1);
    });
    document.body.append(dialog);
  }

  open(list: CaseList, one: PageCase): void {
    this.current = { list, one };
    const index = list.found.indexOf(one);
    this.place.replaceChildren(element("code", {}, one.id), index < 0 ? "" : ` ${index + 1} of ${list.found.length}`);
    this.previous.setAttribute("aria-disabled", String(index <= 0));
    this.next.setAttribute("aria-disabled", String(index + 1 >= list.found.length));
    this.copy.textContent = "Copy link";
    this.body.replaceChildren(caseArticle(one, list.exam));
    if (!this.dialog.open) {
      this.dialog.showModal();
      this.body.focus();
    }
    this.body.scrollTop = 0;
  }

  /** For when the address has already moved on. */
  dismiss(): void {
    this.current = undefined;
    this.dialog.close();
  }

  private closed(): void {
    if (!this.current || this.dialog.open) return;
    const { list, one } = this.current;
    this.current = undefined;
    history.replaceState(null, "", viewLink(list.view));
    list.focus(one.id);
  }

  private step(by: number): void {
    if (!this.current) return;
    const { list, one } = this.current;
    const target = list.found[list.found.indexOf(one) + by];
    if (!target) return;
    history.replaceState(null, "", viewLink({ ...list.view, case: target.id }));
    this.open(list, target);
  }

  private async copyLink(): Promise<void> {
    try {
      await navigator.clipboard.writeText(location.href);
      this.copy.textContent = "Copied";
    } catch {
      this.copy.textContent = "Copy the address bar";
    }
  }
}
