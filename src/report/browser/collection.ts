import type { Child } from "./dom.js";
import type { View } from "./view.js";

export interface Case {
  id: string;
}

export type Choice = [value: string, label: string];

export interface Filter<One> {
  /** Its name in the address. */
  name: string;
  label: string;
  choices: Choice[];
  /** Its control is in view only while a link has set it. */
  byLink?: boolean;
  fits(one: One, value: string, view: View): boolean;
}

/** What a page hands to the case browser: an exam's cases, an audit's claims or a review's sample. */
export interface Collection<One extends Case> {
  /** Tells it from the page's other collections. */
  id?: string;
  /** What one of them is called: "case" or "claim". */
  noun: string;
  root: HTMLElement;
  cases: One[];
  filters: Filter<One>[];
  /** All that a search looks in. */
  texts(one: One): (string | undefined)[];
  /** The three cells of its row in the list. */
  row(one: One, view: View): Child[];
  /** The open case. Its heading has the id `case-title`. */
  article(one: One): HTMLElement;
}

/** A filter on a field, whose choices are the values that the cases have. */
export function fieldFilter<One>(
  cases: readonly One[],
  name: string,
  label: string,
  valuesOf: (one: One) => string | string[] | undefined,
  words = (value: string): string => value,
): Filter<One> {
  const values = [...new Set(cases.flatMap((one) => valuesOf(one) ?? []))].sort();
  return {
    name,
    label,
    choices: values.map((value) => [value, words(value)]),
    fits: (one, value) => [valuesOf(one)].flat().includes(value),
  };
}
