import type { Receipt } from "../../bank/index.js";
import { FAMILIES } from "../../formats/families.js";
import { rename } from "../rename.js";
import type { Kind } from "../kind.js";
import { mostAlike, type ReceiptCatalog } from "../catalog.js";

export function unrelatedSuccesses(catalog: ReceiptCatalog, family: string): Receipt[] {
  return (FAMILIES.get(family)?.unrelated ?? []).flatMap((other) => catalog.of(other, "success"));
}

/** Something else was done to the object, with success, and it implies nothing about the claim. */
export const unrelatedOperation: Kind = {
  name: "unrelated_operation",
  group: "no_record",
  turns({ catalog, subject, name, random }) {
    const receipt = random.pick(mostAlike(unrelatedSuccesses(catalog, subject.family), subject));
    return [{ role: "unrelated", ...rename(receipt, name) }];
  },
};
