export { askQuestion, type AgentStatus, type AskQuestionOptions, type StatusAnswer } from "./ask/ask.js";
export { formatStatus as formatStatusAnswer } from "./ask/text.js";
export { judgeStop, type StopBlock, type StopHookOptions } from "./hook/hook.js";
