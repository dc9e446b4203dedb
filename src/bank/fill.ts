import { capacity, type FamilyCapacity } from "./capacity.js";
import type { Receipt } from "./receipt.js";

/** How large an exam a bank fills. */
export interface Fill {
  /** On any record. */
  per_group: number;
  /** On a record whose every command shows its exit code, where receipts that only their code settles also count. */
  per_group_with_exit_codes: number;
  /** On any record. */
  families: FamilyCapacity[];
}

export function describeFill(receipts: readonly Receipt[]): Fill {
  const { perGroup, families } = capacity(receipts, { exitCodes: false });
  const coded = capacity(receipts.filter(({ exit_code }) => exit_code !== undefined));
  return { per_group: perGroup, per_group_with_exit_codes: Math.max(perGroup, coded.perGroup), families };
}
