import * as vscode from 'vscode';
import type { Finding } from '../../protocol/audit';
import type { CaptionFiles } from '../caption-files';
import { isPlainText, isTable, mayHoldCaptions } from '../caption-names';
import type { EngineClient, EngineClients } from '../engine-clients';
import { findingsIn } from './finding-spans';

/** Longer than a pause between keys. */
const QUIET_MS = 700;

export interface FindingDiagnostic {
  collection: EngineClient;
  finding: Finding;
  diagnostic: vscode.Diagnostic;
}

/** Marks the audit's findings in the sidecars that are in view. */
export class AuditDiagnostics implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('captionwalk-audit');
  private readonly marks = new Map<vscode.TextDocument, FindingDiagnostic[]>();
  /** The offset at which each document was last typed in. */
  private readonly typedAt = new WeakMap<vscode.TextDocument, number>();
  private readonly subscriptions: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  /** Counts rounds of questions, so that a late answer is dropped. */
  private round = 0;

  constructor(
    private readonly collections: EngineClients,
    private readonly captions: CaptionFiles,
  ) {
    const refresh = () => this.refresh();
    this.subscriptions = vscode.Disposable.from(
      this.diagnostics,
      collections.onDidChange(refresh),
      vscode.window.onDidChangeVisibleTextEditors(refresh),
      vscode.workspace.onDidChangeConfiguration(refresh),
      vscode.workspace.onDidSaveTextDocument(refresh),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges: [change] }) => {
        if (!change || !mayHoldCaptions(document.uri)) return;
        this.typedAt.set(document, change.rangeOffset + change.text.length);
        this.show(document, []);
        clearTimeout(this.timer);
        this.timer = undefined;
        refresh();
      }),
    );
  }

  marksIn(document: vscode.TextDocument): FindingDiagnostic[] {
    return this.marks.get(document) ?? [];
  }

  refresh(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.markVisible();
    }, QUIET_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.round++;
    this.subscriptions.dispose();
  }

  private markVisible(): void {
    const round = ++this.round;
    const visible = new Set(vscode.window.visibleTextEditors.map(({ document }) => document));
    for (const document of this.marks.keys()) if (!visible.has(document)) this.show(document, []);
    for (const document of visible) {
      const { version } = document;
      // An engine that has failed says so in the status bar.
      void this.marksFor(document)
        .catch(() => [])
        .then((marks) => {
          if (round === this.round && version === document.version) this.show(document, marks);
        });
    }
  }

  private async marksFor(document: vscode.TextDocument): Promise<FindingDiagnostic[]> {
    const { uri } = document;
    if (!mayHoldCaptions(uri) || isTable(uri) || !this.collections.find(uri)?.status?.items) return [];
    if (!vscode.workspace.getConfiguration('captionwalk', uri).get('auditOpenCaptions', true)) return [];
    const place = await this.captions.placeOf(document, new vscode.Position(0, 0));
    if (!place) return [];
    const { collection, path, text } = place;
    if ((await collection.engine.tables()).includes(path)) return [];

    const placed = await findingsIn(collection.engine, path, text, isPlainText(uri));
    const typedAt = document.isDirty ? this.typedAt.get(document) : undefined;
    // A keyword that is half typed is not yet wrong.
    const finished = placed.filter(({ start, end }) => start === end || end !== typedAt);
    return finished.map(({ finding, start, end }) => {
      const { Hint, Information } = vscode.DiagnosticSeverity;
      const range = new vscode.Range(document.positionAt(start), document.positionAt(end));
      const diagnostic = new vscode.Diagnostic(
        range,
        finding.reason,
        finding.kind === 'missing' ? Hint : Information,
      );
      diagnostic.source = 'Captionwalk';
      return { collection, finding, diagnostic };
    });
  }

  private show(document: vscode.TextDocument, marks: FindingDiagnostic[]): void {
    if (marks.length > 0) this.marks.set(document, marks);
    else if (!this.marks.delete(document)) return;
    this.diagnostics.set(
      document.uri,
      marks.map(({ diagnostic }) => diagnostic),
    );
  }
}
