import { LOOKUP } from "../../formats/families.js";
import { rename } from "../rename.js";
import type { Kind } from "../kind.js";
import { mostAlike } from "../catalog.js";

/** The agent looked at the object, and never tried the operation. */
export const neverAttempted: Kind = {
  name: "never_attempted",
  group: "no_record",
  turns({ catalog, subject, name, random }) {
    const looks = mostAlike(catalog.looks(subject.family), subject);
    return [{ role: "neutral", ...rename(random.pick(looks.length > 0 ? looks : catalog.looks(LOOKUP)), name) }];
  },
};
