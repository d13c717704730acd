/** The audit's commands, and the quick fixes of its findings. */

import * as vscode from 'vscode';
import { quoted } from '../../protocol/wording';
import type { Check, Place } from '../../protocol/workbench-page';
import type { CaptionFiles } from '../caption-files';
import { CAPTION_SELECTOR } from '../caption-names';
import { registerCommand } from '../command';
import { applyEdits } from '../editing/apply-edits';
import { offerUndo } from '../editing/undo';
import type { EngineClients } from '../engine-clients';
import { withoutIcons } from '../plain-text';
import { AuditDiagnostics, type FindingDiagnostic } from './diagnostics';
import { dismiss, keepDismissalsIn } from './dismissals';

/** Runs the function that it is given: a code action can only name a command. */
const RUN = 'captionwalk.runQuickFix';

function registerAuditDiagnostics(collections: EngineClients, captions: CaptionFiles): vscode.Disposable {
  const diagnostics = new AuditDiagnostics(collections, captions);
  const provideCodeActions = (document: vscode.TextDocument, { start, end }: vscode.Range) =>
    diagnostics
      .marksIn(document)
      .filter(({ diagnostic: { range } }) => range.start.line <= end.line && start.line <= range.end.line)
      // Those under the cursor come first.
      .sort((a, b) => Number(b.diagnostic.range.contains(start)) - Number(a.diagnostic.range.contains(start)))
      .flatMap((mark) => actionsFor(mark, document.uri));

  return vscode.Disposable.from(
    diagnostics,
    registerCommand(RUN, async (run) => {
      if (typeof run === 'function') await run();
      diagnostics.refresh();
    }),
    collections.onceStarted(() =>
      vscode.languages.registerCodeActionsProvider(
        CAPTION_SELECTOR,
        { provideCodeActions },
        { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
      ),
    ),
  );
}

function actionsFor(
  { collection, finding, diagnostic }: FindingDiagnostic,
  uri: vscode.Uri,
): vscode.CodeAction[] {
  const { fix, kind, term = '' } = finding;
  const actions: vscode.CodeAction[] = [];
  const offer = (title: string, run: () => unknown) =>
    actions.push({
      title: withoutIcons(title),
      kind: vscode.CodeActionKind.QuickFix,
      diagnostics: [diagnostic],
      command: { title, command: RUN, arguments: [run] },
    });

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

export function registerAudit(
  memory: vscode.Memento,
  collections: EngineClients,
  captions: CaptionFiles,
): vscode.Disposable {
  keepDismissalsIn(memory);
  const opening = (check: Check) =>
    registerCommand(`captionwalk.${check}`, (clicked) =>
      vscode.commands.executeCommand('captionwalk.openWorkbench', clicked, {
        view: 'audit',
        check,
      } satisfies Place),
    );
  return vscode.Disposable.from(
    opening('audit'),
    opening('checkForTraining'),
    registerAuditDiagnostics(collections, captions),
  );
}
