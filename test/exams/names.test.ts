import { describe, expect, it } from "vitest";
import { fill, nameDrawer, spellingsIn } from "../../exams/capture/harness/names.js";

const names = { words: ["invoice", "roster"], project: "portal" };

describe("names in captures", () => {
  it("take the spelling of their stand-ins", () => {
    expect(fill("the-project: the-object the_object TheObject", names)).toBe(
      "portal: invoice-roster invoice_roster InvoiceRoster",
    );
  });

  it("are found beside colour codes, in order of appearance", () => {
    expect(spellingsIn("\u001b[32minvoice_roster.py invoice-roster", names)).toEqual([
      "invoice_roster",
      "invoice-roster",
    ]);
  });

  it("stop a capture if a tool cuts one short, or never prints it", () => {
    expect(() => spellingsIn("invoice-roster invoice-ros", names)).toThrow(/"invoice" occurs outside/);
    expect(() => spellingsIn("done", names)).toThrow(/never names/);
  });

  it("run out rather than repeat", () => {
    const draw = nameDrawer({ first: ["invoice", "payroll"], last: ["roster"] });
    expect(draw("a").words.slice(-2)).not.toEqual(draw("b").words.slice(-2));
    expect(() => draw("c")).toThrow(/run out/);
  });
});
