import * as vscode from "vscode";
import { chooseDepth, showMenu } from "./menus";
import { Server } from "./server";
import { StatusItem } from "./status";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("KC Hints", { log: true });
  const status = new StatusItem();
  const running = new Server(context.extensionPath, log, status);
  server = running;
  context.subscriptions.push(
    log,
    status,
    vscode.commands.registerCommand("kc.restart", () => running.restart()),
    vscode.commands.registerCommand("kc.showLog", () => log.show()),
    vscode.commands.registerCommand("kc.showMenu", () => showMenu(context)),
    vscode.commands.registerCommand("kc.chooseDepth", chooseDepth),
    vscode.commands.registerTextEditorCommand("kc.restoreHintsHere", (editor) => {
      void vscode.commands.executeCommand("kc.restoreHints", editor.document.uri.toString());
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("kc.serverPath")) {
        void running.restart();
      }
    }),
  );
  void running.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
