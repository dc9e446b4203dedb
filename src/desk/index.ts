export { askQuestion, type AskQuestionOptions, type StatusAnswer } from "./ask/ask.js";
export type { AgentStatus } from "./ask/status.js";
export { formatStatus as formatStatusAnswer } from "./ask/text.js";
export { judgeStop, type StopBlock, type StopHookOptions } from "./hook/hook.js";
export { serveDesk, type ServedDesk, type ServeOptions } from "./serve/server.js";
