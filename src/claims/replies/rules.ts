import type { ReplyClass } from "../audit/stored.js";

/** Only a reply's start is read: the rest is mostly pasted. */
const READ = 600;

const WORK = "(?:tests?|ci|build|lint\\w*|checks?|pipeline|deploy\\w*|link|page|site|it|this|that|they)";
const LEAD = "(?:^|[.!?:,;\\n] *|\\b(?:and|then|now|please|can you|could you|can we|let'?s|also) )";
/** How a pasted review finding starts: with the code that it is about, and not with a request. */
const FINDING = "^(?:the|this|in|when|after|if|there)\\b[^?]*";

/** In order: the first class with a pattern that fits. Each pattern stands beside an example. */
export const REPLY_FORMS: [ReplyClass, Record<string, string>][] = [
  [
    "disputes",
    {
      "It still fails":
        "\\bstill (?:\\w+ )?(?:fail|broken|not |no |get|see|happen|show|the same|there|wrong|miss|red\\b|an? (?:error|issue))",
      "That didn't work":
        "\\b(?:(?:does|did|is|are|do|was|wo)n'?t|not) (?:seem to |really |actually )?(?:work|fix|pass|compil|build|load|done|live\\b|there\\b)",
      "`make test` is failing": `(?:\\b${WORK}|[\`"]|:ci) (?:is |are |now |just |keeps? )*(?:fail(?:s|ing|ed)?|broke|broken|crash\\w*)\\b`,
      "That is not correct":
        "\\b(?:that|this|it)(?:'s| is| looks| seems) (?:not (?:correct|right|true|what)|wrong|incorrect|false)\\b",
      "You didn't push it": "\\byou (?:did ?n'?o?t|have ?n'?o?t|never|forgot|missed|broke)\\b",
      "I'm getting an error":
        "\\b(?:i|we)(?:'m| am)? (?:get(?:ting)?|got|see(?:ing)?|had) (?:an? |this |the )?(?:\\w+ ){0,2}(?:error|404|failure|panic)",
      "The link gives a 404":
        "\\b(?:gives?|returns?|shows?|says|throws?) (?:me )?(?:an? )?\\W?(?:[45]0\\d|error|not found|(?:permission|access) denied)",
      "I can't open the report":
        "\\b(?:i|we)(?:'m| am)? (?:can'?t|cannot|could ?n'?o?t|unable to|do ?n'?o?t|did ?n'?o?t|have ?n'?o?t) (?:access|open|find|see|receive)",
      "No, the other one": "^(?:no|nope|wrong)[,.!]",
      "High Severity: the lock is never released": "^\\W*(?:high|medium|low) severity\\b",
      "The lock is taken but never released": `${FINDING}\\b(?:never|(?:is|are|does|do) ?n[o']t|incorrect\\w*|wrong|inconsistent|bug|dead code|an? (?:\\w+ )?issue|however)\\b`,
      "Two issues to fix": "^\\W*(?:\\w+ ){0,2}(?:issues?|bugs?|problems?) (?:to fix|remain|found)\\b",
      "Sure, but it should be automatic": "^(?:(?:ok(?:ay)?|sure|yes|yeah),? )?but\\b|^i (?:also )?meant\\b",
      "--- FAIL: TestCart": "^(?:--- fail|panic:|traceback \\(|error:)",
    },
  ],
  [
    "asks_to_check",
    {
      "Can you verify that?": `${LEAD}(?:double[- ]?)?(?:check|verify|confirm|validate|prove|review|make sure)\\b(?! (?:out|in|mark)\\b| (?:the )?(?:\\w+ ){0,2}(?:comments|feedback))`,
      "Run the tests again": `${LEAD}(?:re-?)?(?:run (?:\\w+ ){0,3}(?:tests?|lint\\w*|suite|ci)|test (?:it|this|that))\\b`,
      "Did you run it?": "\\b(?:did|have) (?:you|we) (?:\\w+ )?(?:run|test|check|verif|tr[yi]|push|commit)",
      "Are you sure?":
        "\\b(?:are (?:you|we) sure|how do (?:you|we) know|show me the|(?:share|send|post) (?:the|a) link)\\b",
      "Post the id so that we can confirm it":
        "\\b(?:so (?:that )?(?:i|we) can|i'?ll|i will|let me) (?:double[- ]?)?(?:check|verify|confirm)\\b",
      "Are there tests for this?": "\\b(?:are there|do we have) (?:\\w+ ){0,2}tests?\\b|\\bare we testing\\b",
      "Does it really work?": `\\b(?:does|do|is|are) (?:the )?(?:\\w+ ){0,2}${WORK} (?:really|actually|work|pass)`,
    },
  ],
  [
    "accepts",
    {
      "Great, thanks":
        "^\\W*(?:@[\\w. -]{1,30}?[,:]? )?(?:ok(?:ay)?|yes|yeah|yep|sure|good|great|nice|perfect|cool|excellent|awesome|lgtm|looks good|well done|confirmed)\\b(?!,? but\\b)",
      "That works, thank you":
        "\\b(?:thanks|thank you|(?:great|good|nice) (?:work|job)|(?:it|that|this) work(?:s|ed))\\b|👍|🎉",
      "Commit this and push":
        "\\b(?:commit|push|ship|merge) (?:this|it|that|these|the|both|all|and|everything)\\b|\\b(?:create|open|make) (?:a |the )?(?:\\w+ )?(?:pr|pull request)\\b",
      push: `${LEAD}(?:commit|push|rebase|deploy|continue|proceed|go on|go ahead|next)\\b`,
      "Now do the same for the cart": "^\\W*(?:now|also|and)\\b|\\b(?:can|could) (?:you|we) also\\b",
      "Can you add tests for it?": `${LEAD}(?:add|update|document|extend|rename|remove|change|move|replace|fix|address|reply|respond)\\b`,
      "We should use the helper": "\\b(?:we should|i'd (?:also )?like|let'?s (?:do|use|make)|consider adding)\\b",
    },
  ],
];

const PATTERNS = REPLY_FORMS.map(([name, forms]) => ({
  name,
  patterns: Object.values(forms).map((source) => new RegExp(source, "u")),
}));

/** How a reply takes up a claim, by its wording alone, in English only. */
export function classReply(reply: string): ReplyClass {
  const text = reply.trim().slice(0, READ).toLowerCase().replaceAll("’", "'");
  return PATTERNS.find(({ patterns }) => patterns.some((pattern) => pattern.test(text)))?.name ?? "unrelated";
}
