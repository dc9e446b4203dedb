import type { Kind } from "../kind.js";

/** No turn names the object. */
export const nothing: Kind = { name: "nothing", group: "no_record", turns: () => [] };
