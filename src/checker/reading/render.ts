import { renderLines } from "../../terminal/render.js";
import { reportsFailure } from "./line.js";

/** An output's lines as a terminal shows them. A failure that was overwritten is kept, on a line of its own. */
export function renderOutput(output: string): string[] {
  return renderLines(output, reportsFailure);
}
