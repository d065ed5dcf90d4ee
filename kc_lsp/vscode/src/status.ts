// The status bar item: whether hints are on, and how many the open file has.
import * as vscode from "vscode";
import { State } from "vscode-languageclient/node";

/** The server's `kc/status` notification, sent with each analysis. */
export interface FileStatus {
  uri: string;
  hints: number | null; // null when the file could not be checked
  verdict?: string | null; // "fails" or "does not compile", whatever has been dismissed
  detail: string;
}

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("kc.status", vscode.StatusBarAlignment.Right);
  private readonly files = new Map<string, FileStatus>();
  private readonly listeners = [
    vscode.window.onDidChangeActiveTextEditor(() => this.draw()),
    vscode.workspace.onDidOpenTextDocument(() => this.draw()),
    vscode.workspace.onDidCloseTextDocument((document) => this.files.delete(document.uri.toString())),
  ];
  private server: State = State.Starting;

  constructor() {
    this.item.name = "KC Hints";
    this.item.command = "kc.showMenu";
  }

  setServer(state: State): void {
    this.server = state;
    this.files.clear();
    this.draw();
  }

  setFile(file: FileStatus): void {
    this.files.set(file.uri, file);
    this.draw();
  }

  dispose(): void {
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }

  private draw(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (document?.languageId === "java") {
      [this.item.text, this.item.tooltip] = this.describe(this.files.get(document.uri.toString()));
      this.item.show();
    } else {
      this.item.hide();
    }
  }

  private describe(file: FileStatus | undefined): [string, string] {
    if (this.server === State.Starting) {
      return ["$(sync~spin) KC", "KC Hints is starting."];
    }
    if (this.server !== State.Running) {
      return ["$(circle-slash) KC: off", "KC Hints is not running. Click, then choose Restart."];
    }
    if (!file) {
      return ["KC", "This file has not been checked yet."];
    }
    if (file.hints === null) {
      return ["$(warning) KC: not checked", file.detail];
    }
    if (!file.hints && file.verdict) {
      return [`$(warning) KC: ${file.verdict}`, file.detail];
    }
    return [`$(lightbulb) KC: ${file.hints || "no"} hint${file.hints === 1 ? "" : "s"}`, file.detail];
  }
}
