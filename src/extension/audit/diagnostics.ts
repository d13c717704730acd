/** Shows the audit's findings in open caption files, each at the keyword that it is about. */

import * as vscode from 'vscode';
import type { Finding } from '../../protocol/audit';
import type { Engine } from '../../protocol/engine';
import type { CaptionFiles } from '../caption-files';
import { isPlainText, isTable, mayHoldCaptions } from '../caption-names';
import type { EngineClient, EngineClients } from '../engine-clients';

interface PlacedFinding {
  finding: Finding;
  /** Offsets in the text: of the keyword concerned, or both at the caption's end. */
  start: number;
  end: number;
}

/** The findings of the caption in a sidecar's text. `isPlain` if the text holds nothing but the caption. */
async function findingsIn(
  engine: Engine,
  path: string,
  text: string,
  isPlain: boolean,
): Promise<PlacedFinding[]> {
  const item = await engine.focus(path);
  if (!item) return [];
  const { file, language, captionFiles } = item;
  if (language !== undefined && !captionFiles.includes(path)) return [];
  const subject = language === undefined ? file : path;
  const findings = (await engine.auditItem(subject, text)).filter(
    (finding) => language === undefined || finding.path === path,
  );
  if (findings.length === 0) return [];
  const { keywords } = await engine.item(file, text, language);
  const terms = (await engine.lookUp(keywords, subject)).map(({ term }) => term);

  /** The same letters may also stand inside another keyword, a sentence or markup. */
  async function spanOf(keyword: string | undefined) {
    if (!keyword) return undefined;
    for (let at = text.indexOf(keyword); at >= 0; at = text.indexOf(keyword, at + 1)) {
      const found = await engine.keywordAt(path, text, at);
      if (found?.start === at && found.end === at + keyword.length) return { start: at, end: found.end };
    }
    return undefined;
  }

  const end = (isPlain ? undefined : await spanOf(keywords.at(-1)))?.end ?? text.trimEnd().length;
  return Promise.all(
    findings.map(async (finding) => {
      const { term = '' } = finding;
      const keyword = keywords.includes(term) ? term : keywords[terms.indexOf(term)];
      return { finding, ...((await spanOf(keyword)) ?? { start: end, end }) };
    }),
  );
}

/** The wait before a caption is audited, which is longer than a pause between keys. */
const QUIET_MS = 700;

export interface FindingDiagnostic {
  collection: EngineClient;
  finding: Finding;
  diagnostic: vscode.Diagnostic;
}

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
