import { groupBy } from "../io/collections.js";
import { compareText } from "../io/text.js";

export interface Entrant<T> {
  value: T;
  /** A seeded hash of its content. The lowest are kept, which is a fair draw that needs no second pass. */
  rank: string;
  stratum: string;
  /** Shared by near-duplicates. */
  likeness: string;
}

/** A draw of bounded size, spread as evenly as it can be over strata, with a cap on near-duplicates. */
export class Pool<T> {
  /** The lowest rank first. */
  private readonly kept: Entrant<T>[] = [];

  constructor(
    private readonly size: number,
    private readonly maxAlike: number,
  ) {}

  offer(entrant: Entrant<T>): void {
    const after = this.kept.findIndex(({ rank }) => rank >= entrant.rank);
    if (this.kept[after]?.rank === entrant.rank) return;
    this.kept.splice(after < 0 ? this.kept.length : after, 0, entrant);
    const alike = this.kept.filter(({ likeness }) => likeness === entrant.likeness);
    const leaving = alike.length > this.maxAlike ? alike.at(-1) : this.surplus();
    if (leaving) this.kept.splice(this.kept.indexOf(leaving), 1);
  }

  values(): T[] {
    return this.kept.map(({ value }) => value);
  }

  /** The last of the fullest stratum, if the pool is over its size. */
  private surplus(): Entrant<T> | undefined {
    if (this.kept.length <= this.size) return undefined;
    const strata = [...groupBy(this.kept, ({ stratum }) => stratum).values()];
    const lastRank = (members: Entrant<T>[]): string => members.at(-1)?.rank ?? "";
    return strata.sort((a, b) => b.length - a.length || compareText(lastRank(b), lastRank(a)))[0]?.at(-1);
  }
}
