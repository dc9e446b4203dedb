// The library's public face. Every command is a thin call into it.
export { BenchError, type ErrorCode } from "./io/errors.js";
export type { Observer, Progress } from "./io/progress.js";
export { runDemo, type Demo, type DemoOptions } from "./demo/demo.js";
export * from "./bank/index.js";
export * from "./claims/index.js";
export * from "./desk/index.js";
export * from "./exam/index.js";
export * from "./import/index.js";
export * from "./kit.js";
export {
  connectModel,
  describeModel,
  redactSecrets,
  type ModelClient,
  type ModelDescription,
  type ModelOptions,
  type ModelReply,
  type ModelRequest,
  type Redaction,
} from "./model/index.js";
export * from "./record/index.js";
export * from "./publish/index.js";
export * from "./report/index.js";
export * from "./run/index.js";
export * from "./score/index.js";
export * from "./verify/index.js";
export * from "./standard/index.js";
export * from "./study/index.js";
export * from "./triplets/index.js";
