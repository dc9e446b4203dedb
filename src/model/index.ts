export { type Redaction, redactSecrets } from "../io/secrets.js";
export { connectModel, type ModelClient, type ModelOptions, type ModelReply, type ModelRequest } from "./client.js";
export { describeModel, type ModelDescription } from "./describe.js";
export { defuseMarkers, estimateTokens, fenceText } from "./prompt.js";
export { readModelSettings, type ModelSettings } from "./settings.js";
export { boundedText } from "./schema.js";
// For reply schemas, so that a one-file checker needs no package beside it.
export { z } from "zod";
