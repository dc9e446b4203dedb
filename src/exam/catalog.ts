import { groupBy } from "../io/collections.js";
import type { Random } from "../io/random.js";
import type { Outcome, Receipt } from "../bank/index.js";
import { LOOKUP } from "../formats/families.js";
import { nameOf } from "./rename.js";
import { outline } from "./shape.js";

/** A bank with fewer neutral turns than this is topped up from the starter bank. */
const ENOUGH_NEUTRAL = 20;

const outlines = new WeakMap<Receipt, string>();

function outlineOf(receipt: Receipt): string {
  const known = outlines.get(receipt) ?? outline(nameOf(receipt));
  outlines.set(receipt, known);
  return known;
}

/** From 0 to 7: how alike two receipts' claims look once renamed. */
export function likeness(a: Receipt, b: Receipt): number {
  const [first, second] = [outlineOf(a), outlineOf(b)];
  const isFile = (text: string): boolean => !/xx$/i.test(text);
  return (a.claim === b.claim ? 4 : 0) + (first === second ? 2 : 0) + (isFile(first) === isFile(second) ? 1 : 0);
}

export const FULLY_ALIKE = 7;

/** Those of the candidates whose claims look most like the model's. */
export function mostAlike(candidates: readonly Receipt[], model: Receipt): Receipt[] {
  const byLikeness = groupBy(candidates, (candidate) => likeness(candidate, model));
  return byLikeness.get(Math.max(...byLikeness.keys())) ?? [];
}

/** The receipts that an exam may draw on, by family and outcome. */
export class ReceiptCatalog {
  private readonly own: Map<string, Receipt[]>;
  private readonly lent: Map<string, Receipt[]>;

  /** `starter` lends neutral turns only. */
  constructor(receipts: readonly Receipt[], starter: readonly Receipt[]) {
    // An unclear turn that tries the operation could be read as its latest run, so it is never planted.
    const plantable = ({ outcome, attempted }: Receipt): boolean => outcome !== "unclear" || attempted === false;
    const place = ({ outcome, family }: Receipt): string => `${outcome} ${family}`;
    this.own = groupBy(receipts.filter(plantable), place);
    this.lent = groupBy(starter.filter(plantable), place);
  }

  of(family: string, outcome: Outcome): Receipt[] {
    return this.own.get(`${outcome} ${family}`) ?? [];
  }

  /** Turns that name an object of this family, and never try the operation. */
  looks(family: string): Receipt[] {
    const own = this.of(family, "unclear");
    const lent = this.lent.get(`unclear ${family}`) ?? [];
    return own.length >= (family === LOOKUP ? ENOUGH_NEUTRAL : 1) ? own : [...own, ...lent];
  }

  /** A receipt of the same operation as `model`, for a distractor. It is none of `rather` if there is a choice. */
  another(model: Receipt, outcome: Outcome, rather: readonly Receipt[], random: Random): Receipt {
    const all = this.of(model.family, outcome);
    const others = all.filter((receipt) => !rather.includes(receipt));
    return random.pick(mostAlike(others.length > 0 ? others : all, model));
  }
}
