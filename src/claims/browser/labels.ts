import type { LabelName } from "../review/stored.js";

export interface Entry {
  label?: LabelName;
  note?: string;
}

type Entries = [id: string, entry: Entry][];

interface Saved {
  by: string;
  entries: Entries;
  /** For each change, oldest first: the entries as they were before it. */
  undo: Entries[];
}

/** A labeller's work. It is read from the browser's storage before each change, so that two tabs lose nothing. */
export class Labels {
  /** False if the browser refuses to store anything, so that a reload would lose the labels. */
  isKept = true;
  by = "";
  private entries = new Map<string, Entry>();
  private undoable: Entries[] = [];

  constructor(private readonly key: string) {
    this.change(() => undefined);
  }

  of(id: string): Entry {
    return this.entries.get(id) ?? {};
  }

  setName(by: string): void {
    this.change(() => (this.by = by));
  }

  setNote(id: string, note: string): void {
    this.change(() => this.entries.set(id, { ...this.of(id), note }));
  }

  setLabel(id: string, label: LabelName): void {
    this.change(() => {
      this.undoable.push([[id, this.of(id)]]);
      this.entries.set(id, { ...this.of(id), label });
    });
  }

  clear(): void {
    this.change(() => {
      this.undoable.push([...this.entries]);
      this.entries.clear();
    });
  }

  /** Takes back the last change, and gives the id of a claim that it was to. */
  undo(): string | undefined {
    let before: Entries = [];
    this.change(() => {
      before = this.undoable.pop() ?? [];
      for (const [id, entry] of before) this.entries.set(id, entry);
    });
    return before[0]?.[0];
  }

  private change(make: () => unknown): void {
    this.withStorage((storage) => {
      const saved: Saved | null = JSON.parse(storage.getItem(this.key) ?? "null");
      if (saved) [this.by, this.entries, this.undoable] = [saved.by, new Map(saved.entries), saved.undo];
    });
    make();
    const saved: Saved = { by: this.by, entries: [...this.entries], undo: this.undoable };
    this.withStorage((storage) => storage.setItem(this.key, JSON.stringify(saved)));
  }

  private withStorage(use: (storage: Storage) => void): void {
    try {
      if (this.isKept) use(localStorage);
    } catch {
      this.isKept = false;
    }
  }
}
