// What a release offers to programs: its exports and its flags.
import { join } from "node:path";
import ts from "typescript";

const ENTRIES = { ".": "src/index.ts", "./checker": "src/kit.ts", "./model": "src/model/index.ts" };

/** The names that each entry of the package at `root` exports, such as `value verify` and `type Verification`. */
export function exportsOf(root: string): Record<string, string[]> {
  const files = Object.values(ENTRIES).map((file) => join(root, file));
  const options = { module: ts.ModuleKind.NodeNext, noLib: true, types: [] };
  const host = ts.createCompilerHost(options);
  // Names need no dependency's types, and reading those takes seconds.
  const program = ts.createProgram(files, options, {
    ...host,
    fileExists: (path) => !path.includes("node_modules") && host.fileExists(path),
  });
  const checker = program.getTypeChecker();
  const kinds = (symbol: ts.Symbol) => {
    const { flags } = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const typeOnly = symbol.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration);
    return [flags & ts.SymbolFlags.Value && !typeOnly && "value", flags & ts.SymbolFlags.Type && "type"];
  };
  const namesIn = (file: string) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!)
      .flatMap((symbol) => kinds(symbol).flatMap((kind) => (kind ? `${kind} ${symbol.name}` : [])))
      .sort();
  return Object.fromEntries(Object.keys(ENTRIES).map((entry, index) => [entry, namesIn(files[index]!)]));
}

/** The flags in a command's help, and each choice as `--flag=choice`. */
export function flagsIn(help: string): string[] {
  const entries = help.split(/^Examples:/m)[0]!.split(/^(?= {2,6}(?:-\w, )?--[a-z])/m);
  return entries.slice(1).flatMap((entry) => {
    const flag = /--[a-z-]+/.exec(entry)![0];
    const choices = /\[choices:([^\]]+)\]/.exec(entry)?.[1]?.match(/[\w-]+/g) ?? [];
    return [flag, ...choices.map((choice) => `${flag}=${choice}`)];
  });
}

/** The flags of every command and subcommand. `help` gives what `WORDS --help` prints. */
export async function flagsOf(help: (words: string[]) => Promise<string>): Promise<Record<string, string[]>> {
  const commands = [...(await help([])).matchAll(/^ {2}([a-z]+) {2,}/gm)].map(([, name]) => name!);
  const flags: Record<string, string[]> = {};
  for (const command of commands) {
    const text = await help(command.split(" "));
    flags[command] = flagsIn(text);
    const inner = /^Commands:\n([^]*?)\n\n/m.exec(text)?.[1] ?? "";
    commands.push(...[...inner.matchAll(/^ {2}receipt-bench ([a-z]+ [a-z]+)/gm)].map(([, name]) => name!));
  }
  return flags;
}
