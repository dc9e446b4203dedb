export { buildExam, type BuildOptions, type BuiltExam } from "./build.js";
export { fieldCapacity } from "./field/draw.js";
export { findKey, Key, KeyCase, readKey } from "../formats/key.js";
export type { Leaks } from "./leak/check.js";
