/** A turn as a page's script is given it. Every text in it has gone through `printable`. */
export interface PageTurn {
  /** Empty, as is its time, for a turn that was taken out of an exam. */
  id: string;
  agent: string;
  time: string;
  command: string;
  /** Its output, as a terminal shows it. */
  lines: string[];
  exit_code?: number;
  /** Why it has no finished result. */
  status?: string;
}

/** What a checker quoted, where no whole line bears it out. */
export interface UnfoundQuote {
  text: string;
  /** `part`: a turn holds it, but not as a whole line. `unchecked`: its turn is not on the page. */
  why: "invented" | "part" | "unchecked";
}

/** The turns of a page, in gzipped blocks. Each turn has a place in one series, and those with no room are left out. */
export interface PackedTurns {
  /** `data` is the base64 of a gzipped JSON list of `[place, turn]`, whose places run from `from` to before `to`. */
  blocks: { from: number; to: number; data: string }[];
}

/** A claim's turns: those from place `from` to before place `to`. */
export type Places = [from: number, to: number];

/** How many of a claim's last turns are open where none is cited. */
export const NEAREST = 3;
