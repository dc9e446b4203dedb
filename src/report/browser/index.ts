export { CaseBrowser } from "./browser.js";
export { fieldFilter, type Choice, type Filter } from "./collection.js";
export {
  button,
  caution,
  dotted,
  element,
  folded,
  isShortcut,
  pageData,
  spaced,
  verdictBadge,
  type Child,
} from "./dom.js";
export { NEAREST, type PackedTurns, type PageTurn, type Places } from "./turn-data.js";
export { messageBlock, timeWords } from "./turn.js";
export { viewLink, type View } from "./view.js";
export { packedWindowView, windowView } from "./window.js";
