/** Where a chat template's own markers begin: `<|im_end|>`, `<turn|>`, `<end_of_turn>`, `</s>`, `[INST]`. */
const TEMPLATE_MARKER =
  /<(?=[|｜]\S|\w{1,30}\|>|\/?(?:s|bos|eos|think|(?:start|end)_of_turn)>)|\[(?=\/?(?:INST|SYSTEM_PROMPT)\])/g;

/** Local servers obey such markers wherever they stand, so a space is put into each. */
export function defuseMarkers(text: string): string {
  return text.replace(TEMPLATE_MARKER, "$& ");
}

/** Puts untrusted text between two lines of backticks that are longer than any run of them inside it. */
export function fenceText(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${defuseMarkers(text)}\n${fence}`;
}

/**
 * A guess that needs no tokeniser, and leans high for logs: a token for every four letters of a word, and one for
 * every digit, mark, line break or character of another script.
 */
export function estimateTokens(text: string): number {
  return text.match(/[A-Za-z]{1,4}| {2,8}|[^ ]/g)?.length ?? 0;
}
