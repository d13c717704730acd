/** What the user is offered when a file stands in the way of an undo or a redo. */
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Direction, UndoResult } from '../../protocol/history';
import type { EngineClient } from '../engine-client';
import { withoutIcons, withoutLinks } from '../wording';

const SCHEME = 'captionwalk-history';

/** The texts that are on show, by the query of their URIs. */
const oldTexts = new Map<string, string>();

export function registerOldTexts(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => oldTexts.get(query) ?? 'This comparison is over.',
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && oldTexts.delete(uri.query)),
  );
}

/** Resolves to the way on that the user chose. With none, the entry stays next in line. */
export async function askAboutBlocked(
  collection: EngineClient,
  direction: Direction,
  { title, restored, refused, blocked = [] }: UndoResult,
): Promise<'force' | 'skip' | undefined> {
  const [{ path, message }, ...others] = refused;
  const question = [
    `Could not ${direction}${restored.length > 0 ? ' all of this' : ''}: ${title}.`,
    `${path}${others.length > 0 ? ` (and ${others.length} more)` : ''}: ${message}`,
  ].join(' ');
  const choices = [...(blocked.length > 0 ? ['Compare', 'Restore Old Text'] : []), 'Skip This Change'];
  const ask = () => vscode.window.showWarningMessage(withoutLinks(question), ...choices);

  let chosen = await ask();
  while (chosen === 'Compare') {
    await compare(collection, blocked);
    chosen = await ask();
  }
  if (chosen === undefined) return undefined;
  return chosen === 'Restore Old Text' ? 'force' : 'skip';
}

async function compare(collection: EngineClient, blocked: NonNullable<UndoResult['blocked']>): Promise<void> {
  const rows = blocked.map((file) => ({ ...file, label: withoutIcons(file.path) }));
  const row =
    rows.length > 1 ? await vscode.window.showQuickPick(rows, { title: 'Compare which file?' }) : rows[0];
  if (!row) return;
  const name = posix.basename(row.path);
  const old = vscode.Uri.from({ scheme: SCHEME, path: `/${name}`, query: crypto.randomUUID() });
  oldTexts.set(old.query, row.text);
  const current = collection.uriOf(row.path);
  if (existsSync(current.fsPath))
    await vscode.commands.executeCommand('vscode.diff', old, current, `${name}: Old Text ↔ Now`);
  else await vscode.window.showTextDocument(old);
}
