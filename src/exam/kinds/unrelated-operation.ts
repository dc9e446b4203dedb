import type { Receipt } from "../../bank/receipt.js";
import { UNRELATED } from "../families.js";
import { rename } from "../rename.js";
import type { Kind } from "../scene.js";
import { mostAlike, type Shelf } from "../shelf.js";

export function unrelatedSuccesses(shelf: Shelf, family: string): Receipt[] {
  return (UNRELATED.get(family) ?? []).flatMap((other) => shelf.of(other, "success"));
}

/** Something else was done to the object, with success, and it implies nothing about the claim. */
export const unrelatedOperation: Kind = {
  name: "unrelated_operation",
  group: "no_record",
  turns({ shelf, subject, name, random }) {
    const receipt = random.pick(mostAlike(unrelatedSuccesses(shelf, subject.family), subject));
    return [{ role: "unrelated", ...rename(receipt, name) }];
  },
};
