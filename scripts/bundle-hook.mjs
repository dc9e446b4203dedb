// An agent waits for the hook at every stop, and most of that time goes on loading modules one by one.
// So its command is also bundled, over the file that was compiled from it.
import { basename } from "node:path";
import { build } from "esbuild";

/** These stay in dist/: an error's class must be the one that the CLI knows, and some files go by their own place. */
const SHARED = /\/(errors|package)\.js$/;
/** Loaded on demand, and seldom by the hook. */
const ON_DEMAND = ["esbuild", "undici", "yauzl", "fzstd", "@secretlint/*"];

const shared = {
  name: "shared",
  setup: (inner) =>
    inner.onResolve({ filter: SHARED }, ({ path, importer }) =>
      /node_modules/.test(importer) ? undefined : { path: `../../base/${basename(path)}`, external: true },
    ),
};

await build({
  entryPoints: ["src/cli/commands/hook.ts"],
  outfile: "dist/cli/commands/hook.js",
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  external: ON_DEMAND,
  plugins: [shared],
  logLevel: "error",
});
