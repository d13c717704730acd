import * as vscode from 'vscode';
import type { Check } from '../../protocol/audit-page';
import type { Place } from '../../protocol/workbench-page';
import type { CaptionFiles } from '../caption-files';
import { registerCommand } from '../command';
import type { EngineClients } from '../engine-clients';
import { keepDismissalsIn } from './dismissals';
import { registerAuditDiagnostics } from './quick-fixes';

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
