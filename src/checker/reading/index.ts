export { readClaim } from "./claim.js";
export { RESCUE_REASONS } from "./fail-closed.js";
export { reportsFailure } from "./line.js";
export { OPERATIONS } from "./operations.js";
export { isOrdinary } from "./ordinary.js";
export { rankTurns } from "./rank.js";
export { renderOutput } from "./render.js";
export { anyPhrase, oneOf, splitWords, wordSet } from "./words.js";
