import type { Case, Collection } from "./collection.js";
import { CaseDialog } from "./dialog.js";
import { CaseList } from "./list.js";
import { readView, viewLink, type View } from "./view.js";

/** Marks the history entry of a case that was opened from this page, so that closing it can go back. */
const OPENED_HERE = "opened here";

/** A page's lists and its open case. They always show what the address says. */
export class CaseBrowser<One extends Case> {
  private readonly lists: CaseList<One>[];
  private readonly dialog: CaseDialog;
  private opened: { list: CaseList<One>; one: One } | undefined;
  private afterClosing: HTMLElement | undefined;

  /** A `footer` stays in view below whichever case is open. */
  constructor(collections: Collection<One>[], footer?: HTMLElement) {
    this.lists = collections.map((collection) => new CaseList(collection, (view) => this.choose(view)));
    this.dialog = new CaseDialog({ step: (by) => this.step(by), closed: () => this.leave() }, footer);
    addEventListener("hashchange", () => this.follow());
    addEventListener("click", (event) => this.clicked(event));
    this.follow();
  }

  get current(): One | undefined {
    return this.opened?.one;
  }

  /** Opens a case of the open list, or else of the first. However many are opened, one Back leaves them. */
  open(id: string): void {
    this.openAt(viewLink({ ...(this.opened?.list ?? this.lists[0])?.view, case: id }));
  }

  /** Closes the open case. The keyboard goes to `focus`, and not to the case's row. */
  close(focus: HTMLElement): void {
    this.afterClosing = focus;
    this.dialog.close();
  }

  /** Draws the lists again, after their cases have changed. */
  refresh(): void {
    for (const list of this.lists) list.refresh();
  }

  private openAt(hash: string): void {
    if (this.opened) history.replaceState(history.state, "", hash);
    else history.pushState(OPENED_HERE, "", hash);
    this.follow();
  }

  private step(by: number): void {
    if (!this.opened) return;
    const { list, one } = this.opened;
    const target = list.found[list.found.indexOf(one) + by];
    if (target) this.open(target.id);
  }

  private leave(): void {
    if (!this.opened) return;
    if (history.state === OPENED_HERE) return history.back();
    history.replaceState(null, "", viewLink(this.opened.list.view));
    this.follow();
  }

  private clicked(event: MouseEvent): void {
    const hash = event.target instanceof Element ? event.target.closest("a")?.getAttribute("href") : undefined;
    if (!hash?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (readView(hash).case) {
      event.preventDefault();
      this.openAt(hash);
    } else if (hash === location.hash) {
      // A link to the address that the page is already at fires no `hashchange`.
      this.follow();
    }
  }

  private choose(view: View): void {
    history.replaceState(null, "", viewLink(view));
    this.filter(view);
  }

  /** Gives the view to the list that it is about, and clears the others. */
  private filter(view: View): CaseList<One> | undefined {
    const isMeant = ({ collection: { id, cases } }: CaseList<One>): boolean =>
      view.exam ? id === view.exam : cases.some((one) => one.id === view.case);
    const meant = Object.keys(view).length > 0 ? (this.lists.find(isMeant) ?? this.lists[0]) : undefined;
    for (const list of this.lists) list.show(list === meant ? view : {});
    return meant;
  }

  private follow(): void {
    const [view, left] = [readView(location.hash), this.opened];
    const list = this.filter(view);
    const one = list?.collection.cases.find(({ id }) => id === view.case);
    this.opened = list && one && { list, one };
    if (list && one) return this.dialog.open(list, one);
    this.dialog.close();
    const focus = this.afterClosing;
    this.afterClosing = undefined;
    if (focus) return focus.focus();
    if (left && !view.case) return left.list.focus(left.one.id);
    list?.collection.root.closest("section")?.scrollIntoView();
    list?.focus();
  }
}
