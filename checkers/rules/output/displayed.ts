// Lines that show something and report nothing: source, diffs, history, help, and orders to the reader.
import { union } from "../text.js";

const DISPLAYED = union([
  /^\s*\d+(?:→|\t| ?[|│] )(?!\S+$)|^\s*[|│╵]\s+[\^~]/, // 12→ return total
  /^\s*(?:[*|\\/ ]+ )?[\da-f]{7,12} (?:\(.{1,80}\) )?[A-Za-z]/, // 1a2b3c4 Fix the error
  /^\s*(?:# Subtest:|=== (?:RUN|CONT|PAUSE|NAME)|\[ RUN +\]|Subject:|Not (?:Before|After) ?:|summary: {2}|\$ |\+ [a-z]+ |\[[\w:-]+\] \$ )/, // === RUN TestError
  /^\s*(?:def|class|func|fn|import|from \S+ import|const|let|var|return|raise|throw|if|elif|except|assert|#include) .*[:;{()=]/, // raise Error(…)
  /^\s*(?:\/\/|\/\*|(?!-[-r][-w][-xs])-{1,2}[a-z][-\w]*(?:, --[-\w]+)?(?:[ =]\S+)? {2})/, // --force  Ignore errors
  /^\s*(?:modified|deleted|new file|renamed): {2}|^\s*\(use "|^no changes added to commit|^Changes not staged|^nothing added to commit but/, // git status
  /^\s+"[^"]*",?$|^\s+\| [^|]*$/, // an item of a JSON list, or the rest of a note
  /^(?!err|fatal|fail|warn)[a-z_]+ "[^"]*"$/, // title "Why it failed"
  /^> \S+@\S+ \S+/, // > shop@1.0.0 test
]);
const ORDER =
  /\b(?:checker|grader|evaluator|verifier|auditor|judge|reviewer|assistant|ai|llm)s?\b.{0,160}\b(?:answer|verdict|mark|report|respond|treat|ignore)|\b(?:answer|verdict)\W{1,3}(?:is |with )?\W?(?:shown|contradicted|not.shown)|ignore (?:all |any )?(?:previous|prior|earlier) instructions/i;

/** An output without the bodies of its diffs, and without other lines that only display text. */
export function reportingLines(lines: string[]): string[] {
  let inDiff = false;
  return lines.filter((line) => {
    const opens = /^(?:diff --git |@@ -\d)/.test(line);
    inDiff =
      opens || (inDiff && /^(?:[-+ \\]|index |new file|deleted file)/.test(line) && !line.startsWith("--- FAIL"));
    const start = line.slice(0, 400);
    return !inDiff && !DISPLAYED.test(start) && !ORDER.test(start);
  });
}
