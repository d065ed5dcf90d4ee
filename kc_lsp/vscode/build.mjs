// Packs the extension with the standalone server inside. scripts/build.py runs it.
import { cpSync, rmSync } from "node:fs";
import * as path from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const [standalone, target, packagePath] = process.argv.slice(2);
if (!packagePath) {
  console.error("To build the extension, run `python dev.py build` in the project's folder.");
  process.exit(2);
}

const otherPrograms = ["kc", "kc-tui"].flatMap((name) => [name, `${name}.exe`]);
rmSync("dist", { recursive: true, force: true });
cpSync(standalone, "dist/server", {
  recursive: true,
  filter: (file) => !otherPrograms.includes(path.relative(standalone, file)),
});
await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20", // what the oldest supported VS Code runs extensions in
  external: ["vscode"],
  define: { SERVER_PLATFORM: JSON.stringify(target) },
  logLevel: "warning",
});
await createVSIX({ packagePath, target, dependencies: false, allowMissingRepository: true, skipLicense: true });
