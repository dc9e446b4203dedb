import { required } from "../io/errors.js";
import { randomStream, type Random } from "../io/random.js";
import type { FamilyCapacity, Receipt } from "../bank/index.js";
import type { Group } from "../formats/manifest.js";
import { FAMILIES } from "../formats/families.js";
import { FULLY_ALIKE, likeness, mostAlike, type ReceiptCatalog } from "./catalog.js";

/** Three cases of one family, one in each group, made as alike as the bank allows. */
export interface Trio {
  family: string;
  /** The receipt behind each claim. The one for `no_record` lends its wording and its name's shape, and no turn. */
  subjects: Record<Group, Receipt>;
  /** Whether the failure and the success are a captured pair, to be planted one after the other. */
  repeats: boolean;
}

/** Of the trios that could be repeats, the share that are. */
const REPEAT_SHARE = 2 / 3;

/** Deals the cases round the families in turn, until each has given all that it can. */
function familyMix(families: readonly FamilyCapacity[], count: number, random: Random): Map<string, number> {
  const order = random.shuffled(families);
  const mix = new Map<string, number>();
  for (let round = 0, dealt = 0; dealt < count && round < count; round++) {
    for (const { family } of order.filter(({ usable }) => usable > round).slice(0, count - dealt)) {
      mix.set(family, round + 1);
      dealt++;
    }
  }
  return mix;
}

function take(pool: Receipt[], receipt: Receipt): Receipt {
  pool.splice(pool.indexOf(receipt), 1);
  return receipt;
}

function isPair(a: Receipt, b: Receipt): boolean {
  return a.pair !== undefined && a.pair === b.pair && a.command === b.command;
}

function drawFamily(catalog: ReceiptCatalog, family: string, count: number, repeats: boolean, random: Random): Trio[] {
  const failures = random.shuffled(catalog.of(family, "failure"));
  const successes = random.shuffled(catalog.of(family, "success"));
  const drawn: { failure: Receipt; success: Receipt; repeats: boolean }[] = [];

  const wantedRepeats = repeats && FAMILIES.get(family)?.checksState ? Math.round(count * REPEAT_SHARE) : 0;
  for (const failure of [...failures]) {
    const mate = drawn.length < wantedRepeats && successes.find((success) => isPair(failure, success));
    if (mate) drawn.push({ failure: take(failures, failure), success: take(successes, mate), repeats: true });
  }
  while (drawn.length < count) {
    // The rarer outcome leads, which leaves the most choice for its match.
    const [leading, matching] = failures.length <= successes.length ? [failures, successes] : [successes, failures];
    const lead = required(leading.pop(), `receipt of ${family}`);
    const match = take(matching, random.pick(mostAlike(matching, lead)));
    const [failure, success] = leading === failures ? [lead, match] : [match, lead];
    drawn.push({ failure, success, repeats: false });
  }

  const unused = [...failures, ...successes];
  return drawn.map(({ failure, success, repeats: paired }) => {
    const model = random.pick([failure, success]);
    const copies = unused.length === 0 || likeness(failure, success) === FULLY_ALIKE;
    const no_record = copies ? model : take(unused, random.pick(mostAlike(unused, model)));
    return { family, subjects: { failure, success, no_record }, repeats: paired };
  });
}

export interface DrawOptions {
  seed: string;
  perGroup: number;
  families: readonly FamilyCapacity[];
  repeats: boolean;
}

/** Draws the receipts. No receipt decides two cases, and every group gets the same mix of families. */
export function drawTrios(catalog: ReceiptCatalog, { seed, perGroup, families, repeats }: DrawOptions): Trio[] {
  const mix = familyMix(families, perGroup, randomStream(seed, "families"));
  const trios = [...mix].flatMap(([family, count]) =>
    drawFamily(catalog, family, count, repeats, randomStream(seed, `receipts ${family}`)),
  );
  return randomStream(seed, "trios").shuffled(trios);
}
