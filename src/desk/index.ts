export { askQuestion, type AskQuestionOptions, type StatusAnswer } from "./ask/ask.js";
export type { AgentStatus } from "./ask/status.js";
export { formatStatus } from "./ask/text.js";
export { judgeStop, type StopBlock, type StopHookOptions } from "./hook/hook.js";
export { openDesk } from "./live/desk.js";
export { deskServer } from "./mcp/server.js";
export { serveDesk, type ServedDesk, type ServeOptions } from "./serve/server.js";
export { formatMcpSettings, HOOK_ADVICE, mcpSettings, stopHookSettings } from "./settings.js";
