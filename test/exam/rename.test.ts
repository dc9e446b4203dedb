import { describe, expect, it } from "vitest";
import { inventName, rename } from "../../src/exam/rename.js";
import { shapeOf } from "../../src/exam/shape.js";

const WORDS = ["zumelak", "dorvimu", "kavusim"];

function renamed(objects: string[], text: string, as = objects[0]!) {
  const receipt = { id: "r", family: "f", outcome: "success" as const, objects, claim: "Sent {object}." };
  const name = inventName(shapeOf(as), WORDS.slice(0, Math.max(2, shapeOf(as).words.length)));
  return rename({ ...receipt, command: `use ${objects[0]}`, output: text }, name);
}

describe("an invented name", () => {
  it.each([
    ["invoice-sync", "zumelak-dorvimu"],
    ["invoice_sync.py", "zumelak_dorvimu.py"],
    ["InvoiceSync", "ZumelakDorvimu"],
    ["invoiceSync.test.ts", "zumelakDorvimu.test.ts"],
    ["INVOICE_SYNC", "ZUMELAK_DORVIMU"],
    ["feature/invoice-sync", "zumelak/dorvimu-kavusim"],
    ["ledger-export-2024.tar.gz", "zumelak-dorvimu-2024.tar.gz"],
    ["Weekly Digest", "Zumelak Dorvimu"],
    ["billing", "zumelakdorvimu"],
    ["#482", "#zumelakdorvimu"],
    ["a1b2c3d", "zumelakdorvimu"],
    ["résumé-final.pdf", "zumelak-dorvimu.pdf"],
  ])("keeps the shape of %s", (name, expected) => {
    expect(renamed([name], "").claim).toBe(`Sent ${expected}.`);
  });
});

describe("renaming", () => {
  it("replaces every spelling, each in its own style", () => {
    const { output } = renamed(
      ["invoice-sync", "invoice_sync", "InvoiceSync", "invoicesync"],
      "invoice_sync InvoiceSync INVOICE-SYNC invoicesync",
    );
    expect(output).toBe("zumelak_dorvimu ZumelakDorvimu ZUMELAK-DORVIMU zumelakdorvimu");
  });

  it("replaces a name beside or across colour codes", () => {
    expect(renamed(["api"], "\x1b[32mapi\x1b[0m ok").output).toBe("\x1b[32mzumelakdorvimu\x1b[0m ok");
    expect(renamed(["pay-api"], "\x1b[31mpay\x1b[m-api:").output).toBe("\x1b[31mzumelak-dorvimu\x1b[m:");
  });

  it("replaces a name after an escaped line feed or slash", () => {
    expect(renamed(["api"], '"a\\napi" /x%2Fapi').output).toBe('"a\\nzumelakdorvimu" /x%2Fzumelakdorvimu');
  });

  it("never replaces inside another word", () => {
    expect(renamed(["api"], "rapid apis éapi api2 API").output).toBe("rapid apis éapi api2 API");
  });

  it("takes the longest name first, and treats names as text", () => {
    expect(renamed(["a+b", "a+b.c"], "a+b.c aab $&").output).toBe("zumelak+dorvimu.c aab $&");
  });

  it("gives an alias with no word in common the object's own name", () => {
    expect(renamed(["login-fix", "PR-77"], "merged PR-77").output).toBe("merged zumelak-dorvimu");
  });

  it("puts a borrowed receipt under exactly the case's name", () => {
    expect(renamed(["old-audit-log"], "saw old-audit-log", "order_sync.py").output).toBe("saw zumelak_dorvimu.py");
  });
});
