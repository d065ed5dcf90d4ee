// Finds programs by absolute path only, so that nothing in an opened folder can stand in for one.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

const WINDOWS = process.platform === "win32";

// An editor started from a dock or a menu often lacks the folders that a shell adds to PATH.
const USUAL_FOLDERS = [
  path.join(homedir(), ".local", "bin"),
  ...(WINDOWS
    ? [path.join(homedir(), "AppData", "Local", "Programs", "Python", "Launcher")]
    : ["/opt/homebrew/bin", "/usr/local/bin", "/Library/Frameworks/Python.framework/Versions/Current/bin"]),
];

/** Every place where a program of this name could be, the preferred first. */
export function placesOf(name: string): string[] {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), ...USUAL_FOLDERS];
  return [...new Set(folders)].filter(path.isAbsolute).map((folder) => path.join(folder, fileName(name)));
}

export function inEnvironment(environment: string, name: string): string {
  return path.join(environment, WINDOWS ? "Scripts" : "bin", fileName(name));
}

export function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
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

function fileName(name: string): string {
  return WINDOWS ? `${name}.exe` : name;
}
