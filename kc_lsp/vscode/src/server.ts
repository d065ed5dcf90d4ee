// Starts kc-lsp, and keeps one client connected to it.
import { homedir } from "node:os";
import * as vscode from "vscode";
import { LanguageClient, ShowMessageRequest, State } from "vscode-languageclient/node";
import { bundledProgram, configuredProgram } from "./programs";
import { FileStatus, StatusItem } from "./status";

export class Server {
  private client: LanguageClient | undefined;
  private queue = Promise.resolve(); // restarts take turns

  constructor(
    private readonly extension: string,
    private readonly log: vscode.LogOutputChannel,
    private readonly status: StatusItem,
  ) {}

  restart(): Promise<void> {
    this.queue = this.queue.then(async () => {
      try {
        await this.stop();
        this.status.setServer(State.Starting);
        await this.connect(this.program());
      } catch (error) {
        this.status.setServer(State.Stopped);
        void this.reportFailure(error);
      }
    });
    return this.queue;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A server that hangs is the usual reason to restart, and must not prevent it.
    await client?.dispose().catch((error) => this.log.warn(String(error)));
  }

  private program(): string {
    // The setting's scope is "machine", so VS Code ignores any value that a workspace gives it.
    const setting = vscode.workspace.getConfiguration("kc").get<string>("serverPath");
    return setting ? configuredProgram(setting) : bundledProgram(this.extension);
  }

  private async connect(program: string): Promise<void> {
    this.log.info(`Starting ${program}`);
    const client = new LanguageClient(
      "kc",
      "KC Hints",
      { command: program, options: { cwd: homedir() } },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "java" })),
        synchronize: { configurationSection: "kc" },
        outputChannel: this.log,
      },
    );
    client.registerFeature({
      fillClientCapabilities: (capabilities) => (capabilities.experimental = { kcStatus: true }),
      initialize: () => {},
      getState: () => ({ kind: "static" }),
      clear: () => {},
    });
    client.onDidChangeState((change) => this.status.setServer(change.newState));
    client.onNotification("kc/status", (file: FileStatus) => this.status.setFile(file));
    // The default, a notification with a button for each answer, cannot hold a list of problems.
    client.onRequest(ShowMessageRequest.type, async ({ message, actions = [] }) => {
      const titles = actions.map((action) => action.title);
      const title = await vscode.window.showQuickPick(titles, { placeHolder: message });
      return title ? { title } : null;
    });
    this.client = client;
    try {
      await client.start();
    } catch (error) {
      this.log.error(String(error)); // it speaks of a lost connection, which a student would take for the network
      throw new Error("its program kc-lsp stopped at once. The log has the details");
    }
  }

  private async reportFailure(error: unknown): Promise<void> {
    const message = `KC Hints could not start: ${error instanceof Error ? error.message : error}.`;
    this.log.error(message);
    const answer = await vscode.window.showErrorMessage(message, "Try Again", "Show Log");
    if (answer === "Try Again") {
      await this.restart();
    } else if (answer === "Show Log") {
      this.log.show();
    }
  }
}
