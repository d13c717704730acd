import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import type { Problem } from '../protocol/engine';
import type { Collection, Collections } from './collections';

/** Names the files that could not be read in the Problems view, but not those of folders only learned from. */
export function registerProblems(collections: Collections): vscode.Disposable {
  const diagnostics = vscode.languages.createDiagnosticCollection('captionwalk');
  const shown = new WeakMap<Collection, Problem[]>();
  const subscription = collections.onDidChange((changed) => {
    const running = collections.all();
    if (running.includes(changed) && shown.get(changed) === changed.problems) return;
    shown.set(changed, changed.problems);
    diagnostics.clear();
    diagnostics.set(
      running.flatMap((collection) =>
        collection.problems
          .filter(({ path }) => !isAbsolute(path))
          .map(({ path, message }): [vscode.Uri, vscode.Diagnostic[]] => [
            collection.uriOf(path),
            [toDiagnostic(message)],
          ]),
      ),
    );
  });
  return vscode.Disposable.from(subscription, diagnostics);
}

function toDiagnostic(message: string): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(
    new vscode.Range(0, 0, 0, 0),
    message,
    vscode.DiagnosticSeverity.Warning,
  );
  diagnostic.source = 'Captionwalk';
  return diagnostic;
}
