// Which kc-lsp to start. Always by absolute path, so that nothing in an opened folder can stand in for it.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

/** What the bundled server was built for, such as "win32-x64". build.mjs fills it in. */
declare const SERVER_PLATFORM: string;

// Windows and macOS on Arm also run programs built for x64.
const EMULATED: Record<string, string> = { "win32-arm64": "win32-x64", "darwin-arm64": "darwin-x64" };

/** The server inside the extension. */
export function bundledProgram(extension: string): string {
  const here = `${process.platform}-${process.arch}`;
  if (SERVER_PLATFORM !== here && SERVER_PLATFORM !== EMULATED[here]) {
    throw new Error(`this copy is for another kind of computer (${SERVER_PLATFORM}). Install kc-hints-${here}.vsix`);
  }
  const file = path.join(extension, "dist", "server", process.platform === "win32" ? "kc-lsp.exe" : "kc-lsp");
  if (!existsSync(file)) {
    throw new Error(`${file} is missing. A virus scanner may have removed it; install the extension again`);
  }
  if (!isProgram(file)) {
    throw new Error(`this computer does not allow ${file} to run`);
  }
  return file;
}

/** The program that the user's own setting names. */
export function configuredProgram(setting: string): string {
  const file = setting.trim().replace(/^"(.*)"$/, "$1").replace(/^~(?=[\\/])/, homedir);
  if (!path.isAbsolute(file)) {
    throw new Error(`the setting kc.serverPath must be a full path, not "${setting}"`);
  }
  if (!isProgram(file)) {
    throw new Error(`the setting kc.serverPath names ${file}, which ${existsSync(file) ? "is no program" : "is missing"}`);
  }
  return file;
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
