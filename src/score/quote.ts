export { linesIn } from "../terminal/quote.js";
