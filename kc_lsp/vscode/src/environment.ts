// The private Python environment into which the extension installs its bundled wheel.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { inEnvironment, isProgram, placesOf } from "./programs";

const PYTHON_NAMES = ["py", "python3", "python", "python3.14", "python3.13", "python3.12", "python3.11"];
const IS_NEW_ENOUGH = "import sys, ensurepip; sys.exit(sys.version_info < (3, 11))";
const PROBE_MILLISECONDS = 10_000;

export class PrivateEnvironment {
  private readonly storage: string;
  private readonly folder: string;
  private readonly receipt: string; // written last, and names the wheel, so a broken or old install is not used

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.storage = context.globalStorageUri.fsPath;
    this.folder = path.join(this.storage, "env");
    this.receipt = path.join(this.folder, "wheel.sha256");
  }

  /** Its kc-lsp, if this version of the extension installed it. */
  async server(): Promise<string | undefined> {
    const whole = existsSync(this.receipt) && isProgram(inEnvironment(this.folder, "python"));
    const current = whole && (await readFile(this.receipt, "utf8")) === (await this.checksum());
    return current ? inEnvironment(this.folder, "kc-lsp") : undefined;
  }

  async install(signal: AbortSignal): Promise<string> {
    await mkdir(this.storage, { recursive: true });
    await this.python(await this.findPython(signal), ["-m", "venv", "--clear", this.folder], signal);
    const pip = ["-m", "pip", "install", "--prefer-binary", "--no-input", "--disable-pip-version-check"];
    try {
      await this.python(inEnvironment(this.folder, "python"), [...pip, await this.wheel()], signal);
    } catch (error) {
      this.log.error(String(error));
      throw new Error("its libraries could not be installed. Check your network connection; the log has the details");
    }
    await writeFile(this.receipt, await this.checksum());
    return inEnvironment(this.folder, "kc-lsp");
  }

  private async findPython(signal: AbortSignal): Promise<string> {
    // Each is tried rather than looked for: Node cannot see the Microsoft Store's Python as a file.
    for (const program of PYTHON_NAMES.flatMap(placesOf)) {
      try {
        await this.python(program, ["-c", IS_NEW_ENOUGH], signal, PROBE_MILLISECONDS);
        return program;
      } catch {
        signal.throwIfAborted();
      }
    }
    throw new Error(
      "it needs Python 3.11 or newer. [Install Python](https://www.python.org/downloads/) " +
        "(on Debian or Ubuntu, the package python3-venv), then try again",
    );
  }

  private async python(program: string, args: string[], signal: AbortSignal, timeout = 0): Promise<void> {
    const options = { cwd: this.storage, signal, timeout, windowsHide: true };
    const { stdout } = await promisify(execFile)(program, ["-I", ...args], options);
    this.log.info(`${program} ${args.join(" ")}\n${stdout}`);
  }

  private async wheel(): Promise<string> {
    const bundled = this.context.asAbsolutePath("dist");
    const [name] = (await readdir(bundled)).filter((file) => file.endsWith(".whl"));
    return path.join(bundled, name);
  }

  private async checksum(): Promise<string> {
    return createHash("sha256")
      .update(await readFile(await this.wheel()))
      .digest("hex");
  }
}
