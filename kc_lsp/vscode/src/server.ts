// Finds or installs kc-lsp, and keeps one client connected to it.
import { homedir } from "node:os";
import * as vscode from "vscode";
import { LanguageClient, ShowMessageRequest, State } from "vscode-languageclient/node";
import { PrivateEnvironment } from "./environment";
import { configuredProgram, isProgram, placesOf } from "./programs";
import { FileStatus, StatusItem } from "./status";

export class Server {
  private readonly environment: PrivateEnvironment;
  private client: LanguageClient | undefined;
  private queue = Promise.resolve(); // restarts and installs take turns

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    private readonly status: StatusItem,
  ) {
    this.environment = new PrivateEnvironment(context, log);
  }

  restart(): Promise<void> {
    return this.startWith(() => this.find());
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    // A server that hangs is the usual reason to restart, and must not prevent it.
    await client?.dispose().catch((error) => this.log.warn(String(error)));
  }

  private startWith(obtain: () => Promise<string | undefined>): Promise<void> {
    this.queue = this.queue.then(async () => {
      try {
        await this.stop();
        this.status.setServer(State.Starting);
        const program = await obtain();
        if (program) {
          await this.connect(program);
        } else {
          this.status.setServer("not installed");
        }
      } catch (error) {
        this.status.setServer(State.Stopped);
        void this.reportFailure(error);
      }
    });
    return this.queue;
  }

  private async find(): Promise<string | undefined> {
    // The setting's scope is "machine", so VS Code ignores any value that a workspace gives it.
    const setting = vscode.workspace.getConfiguration("kc").get<string>("serverPath");
    if (setting) {
      return configuredProgram(setting);
    }
    const program = (await this.environment.server()) ?? placesOf("kc-lsp").find(isProgram);
    if (!program) {
      void this.offerInstall();
    }
    return program;
  }

  private async offerInstall(): Promise<void> {
    const offer = "KC Hints needs to install its helper program. This downloads some Python libraries, once.";
    if (await vscode.window.showInformationMessage(offer, "Install")) {
      await this.startWith(async () => (await this.environment.server()) ?? this.install());
    }
  }

  private install(): Thenable<string | undefined> {
    const progress = { location: vscode.ProgressLocation.Notification, title: "Installing KC Hints", cancellable: true };
    return vscode.window.withProgress(progress, async (_, cancellation) => {
      const abort = new AbortController();
      cancellation.onCancellationRequested(() => abort.abort());
      try {
        return await this.environment.install(abort.signal);
      } catch (error) {
        if (abort.signal.aborted) {
          return undefined;
        }
        throw error;
      }
    });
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
    await client.start();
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
