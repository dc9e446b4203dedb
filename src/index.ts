// The library's public face. Every command is a thin call into it.
export { BenchError, type ErrorCode } from "./base/errors.js";
export type { Observer, Progress } from "./base/progress.js";
export { runDemo, type Demo, type DemoOptions } from "./demo/demo.js";
export * from "./exam/index.js";
export * from "./import/index.js";
export * from "./kit.js";
export * from "./model/index.js";
export * from "./record/index.js";
export * from "./referee/index.js";
export * from "./report/index.js";
export * from "./run/index.js";
export * from "./score/index.js";
export * from "./seal/index.js";
export * from "./standard/index.js";
