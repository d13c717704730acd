import * as vscode from 'vscode';

/** Long enough to gather a burst of copied files, short enough to pass for immediate. */
const BATCH_MS = 200;

/** Reports what was made, changed or deleted, in batches. */
export function watchFolder(
  pattern: vscode.RelativePattern,
  report: (uris: vscode.Uri[]) => void,
): vscode.Disposable {
  const pending = new Map<string, vscode.Uri>();
  let timer: NodeJS.Timeout | undefined;
  const note = (uri: vscode.Uri) => {
    pending.set(uri.path, uri);
    timer ??= setTimeout(() => {
      timer = undefined;
      report([...pending.values()]);
      pending.clear();
    }, BATCH_MS);
  };
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  return vscode.Disposable.from(
    watcher.onDidCreate(note),
    watcher.onDidChange(note),
    watcher.onDidDelete(note),
    watcher,
    { dispose: () => clearTimeout(timer) },
  );
}
