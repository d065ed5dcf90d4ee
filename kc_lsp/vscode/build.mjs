// Builds dist/kc-hints.vsix: the bundled extension, with a wheel of the server for students who have none.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const python = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");

rmSync("dist", { recursive: true, force: true });
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", "../.."], {
  stdio: "inherit",
});
await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
await createVSIX({
  packagePath: "dist/kc-hints.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
