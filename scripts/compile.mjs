// Compiles src/ to dist/, file by file. Type declarations come from tsc, in `npm run build`.
import { build } from "esbuild";

await build({ entryPoints: ["src/**/*.ts"], outdir: "dist", outbase: "src", target: "node20", logLevel: "error" });
await import("./bundle-cli.mjs");
