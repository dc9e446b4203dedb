export { buildExam, type BuildOptions, type BuiltExam } from "./build.js";
export { WHY_NO_KIND } from "./field/cases.js";
export { fieldCapacity } from "./field/draw.js";
export { FIELD_KINDS } from "./field/kinds/index.js";
export { SHAMS } from "./field/shams.js";
export { plainFailure, plainSuccess } from "./kinds/plain.js";
export type { Leaks } from "./leak/check.js";
export { leftOut } from "./profiles.js";
export { writeSeal } from "./seal.js";
