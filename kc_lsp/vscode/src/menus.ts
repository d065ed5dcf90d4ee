// The lists that open from the status bar item and the command palette.
import * as vscode from "vscode";

const DEPTHS = [
  { label: "Place", detail: "Where the mistake is, and an example that shows it" },
  { label: "Pattern", detail: "Also the code pattern to use" },
  { label: "Fix", detail: "Also a quick fix, if your instructor allows it" },
];

export async function showMenu(context: vscode.ExtensionContext): Promise<void> {
  const commands: vscode.Command[] = context.extension.packageJSON.contributes.commands;
  const items = commands.map(({ title, command }) => ({ label: title, command }));
  const chosen = await vscode.window.showQuickPick(items, { placeHolder: "KC Hints" });
  if (chosen) {
    await vscode.commands.executeCommand(chosen.command);
  }
}

export async function chooseDepth(): Promise<void> {
  const chosen = await vscode.window.showQuickPick(DEPTHS, { placeHolder: "How much should a hint show?" });
  if (chosen) {
    const settings = vscode.workspace.getConfiguration("kc", vscode.window.activeTextEditor?.document.uri);
    await settings.update("depth", chosen.label.toLowerCase(), targetInForce(settings.inspect("depth")));
  }
}

/** Where the setting must be written for the change to show. */
function targetInForce(values?: { workspaceFolderValue?: unknown; workspaceValue?: unknown }) {
  if (values?.workspaceFolderValue) {
    return vscode.ConfigurationTarget.WorkspaceFolder;
  }
  return values?.workspaceValue ? vscode.ConfigurationTarget.Workspace : vscode.ConfigurationTarget.Global;
}
