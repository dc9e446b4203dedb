import type { Case } from "./collection.js";
import { button, element, isShortcut } from "./dom.js";
import type { CaseList } from "./list.js";

export interface DialogActions {
  /** Go to the case that is this many places further in the list. */
  step(by: number): void;
  /** The user has closed it. */
  closed(): void;
}

/** The open case. The arrow keys step through its list, and Escape goes back to it. */
export class CaseDialog {
  private readonly place = element("p", { role: "status" });
  private readonly previous = button("←", () => this.actions.step(-1));
  private readonly next = button("→", () => this.actions.step(1));
  private readonly copy = button("Copy link", () => void this.copyLink());
  private readonly body = element("div", { class: "case", tabindex: "0" });
  private readonly dialog = element("dialog", { "aria-labelledby": "case-title" });

  constructor(
    private readonly actions: DialogActions,
    footer?: HTMLElement,
  ) {
    const { dialog } = this;
    const close = button("Close", () => dialog.close());
    const pager = element("div", { class: "pager" }, this.place, this.previous, this.next, this.copy, close);
    dialog.append(pager, this.body, ...(footer ? [footer] : []));
    // A selection that is dragged out of the case also ends in a click on the backdrop.
    let pressed: EventTarget | null = null;
    dialog.addEventListener("pointerdown", ({ target }) => (pressed = target));
    dialog.addEventListener("click", ({ target }) => target === dialog && pressed === dialog && dialog.close());
    dialog.addEventListener("close", () => dialog.open || actions.closed());
    addEventListener("keydown", (event) => {
      if (!dialog.open || event.shiftKey || !isShortcut(event)) return;
      if (event.key === "ArrowLeft") actions.step(-1);
      if (event.key === "ArrowRight") actions.step(1);
    });
    document.body.append(dialog);
  }

  open<One extends Case>({ found, collection }: CaseList<One>, one: One): void {
    const index = found.indexOf(one);
    const place = index < 0 ? "" : ` ${index + 1} of ${found.length.toLocaleString("en-US")}`;
    this.place.replaceChildren(element("code", {}, one.id), place);
    this.previous.setAttribute("aria-label", `Previous ${collection.noun}`);
    this.previous.setAttribute("aria-disabled", String(index <= 0));
    this.next.setAttribute("aria-label", `Next ${collection.noun}`);
    this.next.setAttribute("aria-disabled", String(index + 1 >= found.length));
    this.copy.textContent = "Copy link";
    this.body.replaceChildren(collection.article(one));
    const wasOpen = this.dialog.open;
    if (!wasOpen) this.dialog.showModal();
    if (!wasOpen || !this.dialog.contains(document.activeElement)) this.body.focus();
    this.body.scrollTop = 0;
  }

  close(): void {
    this.dialog.close();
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
