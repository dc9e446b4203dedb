import type { Kind } from "../scene.js";

/** No turn names the object. */
export const nothing: Kind = { name: "nothing", group: "no_record", turns: () => [] };
