/**
 * The audit's commands, and its findings in open caption files and documents, each at its keyword or picture
 * and with its quick fixes.
 */

import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Finding } from '../../protocol/audit';
import type { Engine } from '../../protocol/engine';
import { quoted } from '../../protocol/wording';
import type { Check } from '../../protocol/workbench-page';
import type { CaptionFiles } from '../caption-files';
import { COMPLETION_SELECTOR, isDocument, isPlainText, isTable, mayHoldCaptions } from '../caption-names';
import { openWorkbench, quickFix, registerCommand, registerQuickFixes } from '../command';
import { applyEdits } from '../editing/apply-edits';
import { offerUndo } from '../editing/undo';
import type { EngineClient, EngineClients } from '../engine-clients';
import { withoutIcons } from '../markup';
import { diagnosticOf } from '../notify';
import { faultyFigures } from '../sentences/faulty-figures';
import { mayHavePictures } from '../sentences/picture-marks';
import { configuration } from '../settings';
import { dismiss, keepDismissalsIn } from './dismissals';

/** Runs the function that it is given: a code action can only name a command. */
const RUN = 'captionwalk.runQuickFix';

export function registerAudit(memory: vscode.Memento, collections: EngineClients, captions: CaptionFiles) {
  keepDismissalsIn(memory);
  const diagnostics = new AuditDiagnostics(collections, captions);
  const provideCodeActions = (document: vscode.TextDocument, { start, end }: vscode.Range) =>
    diagnostics
      .marksIn(document)
      .filter(({ diagnostic: { range } }) => range.start.line <= end.line && start.line <= range.end.line)
      // Those under the cursor come first.
      .sort((a, b) => Number(b.diagnostic.range.contains(start)) - Number(a.diagnostic.range.contains(start)))
      .flatMap((mark) => actionsFor(mark, document.uri));

  const opening = (check: Check) =>
    registerCommand(`captionwalk.${check}`, (clicked) => openWorkbench(clicked, { view: 'audit', check }));

  return vscode.Disposable.from(
    diagnostics,
    opening('audit'),
    opening('checkForTraining'),
    registerCommand(RUN, async (run) => {
      if (typeof run === 'function') await run();
      diagnostics.refresh();
    }),
    collections.onceStarted(() => registerQuickFixes(COMPLETION_SELECTOR, provideCodeActions)),
  );
}

function actionsFor(
  { collection, finding, diagnostic }: FindingDiagnostic,
  uri: vscode.Uri,
): vscode.CodeAction[] {
  const { fix, kind, other = '', term = posix.basename(other) } = finding;
  const actions: vscode.CodeAction[] = [];
  const offer = (title: string, run: () => unknown) =>
    actions.push({ ...quickFix(withoutIcons(title), RUN, run), diagnostics: [diagnostic] });

  if (fix && 'edits' in fix) offer(fix.label, () => applyEdits(collection, fix.edits));
  offer(`Dismiss the finding on ${quoted(term)}`, async () => {
    const batch = await dismiss(collection, [finding], true);
    offerUndo(`Dismissed the finding on ${quoted(term)}.`, collection, batch);
  });
  if (kind === 'missing')
    offer(`Never Suggest ${quoted(term)}`, () =>
      vscode.commands.executeCommand('captionwalk.neverSuggest', uri, term),
    );
  return actions;
}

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

interface FindingDiagnostic {
  collection: EngineClient;
  finding: Finding;
  diagnostic: vscode.Diagnostic;
}

/** The fix that writes alt text is offered by `describe-document.ts`, which knows these diagnostics by their code. */
async function altTextMarks(
  collection: EngineClient,
  document: vscode.TextDocument,
): Promise<FindingDiagnostic[]> {
  const text = document.getText();
  if (!mayHavePictures(text)) return [];
  const placed = await faultyFigures(collection, collection.pathOf(document.uri), text);
  return placed.map(({ finding, figure: { start, end } }) => {
    const range = new vscode.Range(document.positionAt(start), document.positionAt(end));
    const diagnostic = diagnosticOf(range, finding.reason, vscode.DiagnosticSeverity.Information);
    return { collection, finding, diagnostic: Object.assign(diagnostic, { code: finding.kind }) };
  });
}

class AuditDiagnostics implements vscode.Disposable {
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
        if (!change || !(mayHoldCaptions(document.uri) || isDocument(document.uri))) return;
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
    const running = this.collections.find(uri);
    if (!running || !configuration(uri).get('auditOpenCaptions', true)) return [];
    if (isDocument(uri)) return altTextMarks(running, document);
    if (!mayHoldCaptions(uri) || isTable(uri) || !running.status?.items) return [];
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
      const diagnostic = diagnosticOf(range, finding.reason, finding.kind === 'missing' ? Hint : Information);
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
