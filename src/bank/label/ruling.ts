import type { Episode } from "../episode.js";
import type { Receipt } from "../receipt.js";

/** What a labeller says of a candidate. A person may also correct its name and its claim. */
export type Label = Pick<Receipt, "outcome" | "evidence"> & Partial<Pick<Receipt, "objects" | "claim">>;

/** A label, or the reason why the candidate is left out. */
export type Ruling = Label | { leftOut: string };

/** The settled episode, or the reason why it is left out. */
export type EpisodeRuling = Episode | string;
