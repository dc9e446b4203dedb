import { toJson } from "../io/json.js";
import { checkFileIsFree, writeWhole, type Overwrite } from "../io/output.js";
import { shellWord } from "../io/text.js";
import { companionFile } from "./seals.js";

function startingPoint(owner: string): unknown {
  const classes = [
    {
      class_id: "code-change",
      examples: ["fix a bug", "add a feature"],
      proof: ["the full output of the tests, run after the last edit"],
      checker: "ci",
      checker_is_person: false,
    },
    {
      class_id: "release",
      examples: ["deploy a service", "publish a package"],
      proof: ["the new version, read back from the live system"],
      checker: owner,
      checker_is_person: true,
    },
    {
      class_id: "outreach",
      examples: ["email a customer", "send an invoice"],
      proof: ["the message as it was sent", "the server's delivery receipt"],
      checker: owner,
      checker_is_person: true,
    },
  ];
  return { owner, classes, claims: [] };
}

function snippet(file: string): string {
  const path = shellWord(file);
  return `## Before you say "done"

\`${file}\` sets the proof that each class of work needs, and who checks it.

1. Save the proof that your work's class asks for as files. Your own account of the work is not proof.
2. Add a claim to \`claims\`. Paths are relative to that file. Leave \`checked_by\` empty until someone else has checked.

   \`\`\`json
   {
     "claim_id": "login-fix",
     "class_id": "code-change",
     "claim": "The login tests pass.",
     "said": "done",
     "produced_by": "YOUR NAME",
     "checked_by": "",
     "evidence": ["evidence/login-tests.log"]
   }
   \`\`\`

3. Run \`receipt-bench standard seal ${path}\`, then \`receipt-bench standard status ${path}\`.
4. Report the status that it prints, with its gaps, and nothing stronger: "done", "partly done", "waiting on the
   owner" or "reported, not verified". Put the same words in \`said\` until the gaps are closed.

Never edit \`owner\`, \`classes\` or \`${companionFile(file, "seals.json")}\`. Never run \`standard approve\` or
\`standard seal --force\`: ask the owner.
`;
}

/** Writes a starting point, and beside it a snippet for AGENTS.md. Without an owner it fails M1 until one is named. */
export async function initStandard(
  file: string,
  { owner = "TODO", force }: Overwrite & { owner?: string } = {},
): Promise<{ file: string; snippet: string }> {
  const snippetFile = companionFile(file, "agents.md");
  for (const path of [file, snippetFile]) checkFileIsFree(path, { force });
  await writeWhole(file, toJson(startingPoint(owner)), { force });
  await writeWhole(snippetFile, snippet(file), { force });
  return { file, snippet: snippetFile };
}
