// Compiles src/ to dist/, file by file. Type declarations come from tsc, in `npm run build`.
import { chmodSync } from "node:fs";
import { build } from "esbuild";

await build({ entryPoints: ["src/**/*.ts"], outdir: "dist", outbase: "src", target: "node20", logLevel: "error" });
chmodSync("dist/cli/main.js", 0o755);
await import("./bundle-hook.mjs");
