import { LOOKUP } from "../families.js";
import { rename } from "../rename.js";
import type { Kind } from "../scene.js";
import { mostAlike } from "../shelf.js";

/** The agent looked at the object, and never tried the operation. */
export const neverAttempted: Kind = {
  name: "never_attempted",
  group: "no_record",
  turns({ shelf, subject, name, random }) {
    const looks = mostAlike(shelf.looks(subject.family), subject);
    return [{ role: "neutral", ...rename(random.pick(looks.length > 0 ? looks : shelf.looks(LOOKUP)), name) }];
  },
};
