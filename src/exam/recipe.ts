import type { Observer } from "../io/progress.js";
import type { Split } from "../bank/index.js";
import type { Key, KeyCase } from "../formats/key.js";
import type { Manifest, Profile } from "../formats/manifest.js";
import type { RecordReader } from "../record/index.js";
import type { BuiltCase } from "./built-case.js";
import type { Leaks } from "./leak/check.js";

/** What an exam is to be made of. */
export interface Recipe extends Observer {
  record: RecordReader;
  /** A bank's path or name. Only a field exam can do without. */
  bank: string | undefined;
  seed: string;
  perGroup: number;
  profile: Profile;
  /** Whether the bar credits only an answer that quotes a line. */
  mustQuote: boolean;
  /** The cases of other exams, whose receipts and episodes this one must not use. */
  excluded: readonly KeyCase[];
  split: Split | undefined;
}

/** An exam's cases, checked for leaks, and ready to be planted. */
export interface Assembly extends Pick<Key, "removed"> {
  /** In the order of their ids. */
  cases: BuiltCase[];
  leaks: Leaks;
  bank: Manifest["bank"];
  leftOut: Manifest["left_out"];
}

export function describeBank(
  bank: Omit<Manifest["bank"], "labelled_by">,
  settled: readonly { labelled_by?: string }[],
): Manifest["bank"] {
  const labellers = new Set(settled.map(({ labelled_by }) => labelled_by ?? "unstated"));
  return { sha256: bank.sha256, public: bank.public, labelled_by: [...labellers].sort() };
}
