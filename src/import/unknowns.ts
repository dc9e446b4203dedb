import { figure } from "../io/text.js";

/** A log may make up any number of names. */
const MOST_NAMES = 200;
const OTHERS = "others";

/** Counts the events, blocks and columns that no format knew, so that a change of format is seen at once. */
export class Unknowns {
  private readonly met = new Map<string, { count: number; file: string }>();

  add(given: string, file: string): void {
    const name = this.met.has(given) || this.met.size < MOST_NAMES ? given : OTHERS;
    const entry = this.met.get(name) ?? { count: 0, file };
    entry.count++;
    this.met.set(name, entry);
  }

  counts(): Record<string, number> {
    return Object.fromEntries([...this.met].map(([name, { count }]) => [name, count]));
  }

  /** One for each file in which a name was first met. */
  warnings(): string[] {
    const byFile = new Map<string, string[]>();
    for (const [name, { count, file }] of this.met) {
      byFile.set(file, [...(byFile.get(file) ?? []), count > 1 ? `${name} (${figure(count)} in all)` : name]);
    }
    return [...byFile].map(([file, names]) => {
      const advice = names.some((name) => /^(column|field) /.test(name)) ? " To read one, add --map FIELD=NAME." : "";
      return `${file}: not read: ${names.join(", ")}.${advice}`;
    });
  }
}
