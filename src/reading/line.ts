import { anyPhrase } from "./words.js";

const FAILURE = anyPhrase(`
  errors?, fail(?:s|ed|ure|ures)?, fatal, denied, refused, rejected, not found, no such, cannot, could not, unable to,
  timed out, aborted, traceback, conflict, forbidden, unauthorized
`);
const NONE = /\b(?:0|no|without) (?:errors?|fail\w{0,5})|\b(?:errors?|fail\w{0,5})"?[:=] ?(?:0|null|false|\[\])/g;
const NAME = /\w[-_/.]\w{1,40}|\w{1,40}[-_/]\w/g;

/** Whether a line of output says that something went wrong. */
export function reportsFailure(line: string): boolean {
  return FAILURE.test(line.slice(0, 2000).toLowerCase().replace(NONE, "").replace(NAME, ""));
}
