import * as vscode from 'vscode';
import type { Clash } from '../../engine/sidecar-pairing';
import type { Move } from '../../protocol/editing';
import { editorName } from '../disk-names';
import type { EngineClient, EngineClients } from '../engine-clients';
import { showFailure, showRefusals } from '../notify';
import { sidecars } from '../on-demand';
import { UnsavedFiles } from './buffers';
import { inTurn } from './change-history';
import { makeWay, renaming, tellClashes } from './stray-sidecars';

type ExplorerRenames = vscode.FileRenameEvent['files'];

/** Sidecars and RAW twins join the Explorer's own operation, so that its undo takes them all back. */
export function registerExplorerMoves(collections: EngineClients): vscode.Disposable {
  /** By the file that they go with. The editor announces these too, and a twin must not bring its twin. */
  const underWay = new Map<string, Set<string>>();
  const untold = new Map<string, Clash[]>();

  async function companionsOf(files: ExplorerRenames): Promise<vscode.WorkspaceEdit> {
    const moves = files
      .filter(({ oldUri, newUri }) => oldUri.scheme === 'file' && newUri.scheme === 'file')
      .map(({ oldUri, newUri }) => ({ from: oldUri.fsPath, to: newUri.fsPath }))
      .filter((move) => ![...underWay.values()].some((ours) => ours.has(keyOf(move))));
    if (moves.length === 0) return renaming([]);
    const { further, clashes } = await sidecars().companionMoves(moves);
    underWay.set(moves[0].from, new Set(further.map(keyOf)));
    untold.set(moves[0].from, clashes);
    await makeWay(clashes);
    return renaming(further);
  }

  return vscode.Disposable.from(
    vscode.workspace.onWillRenameFiles((event) => event.waitUntil(companionsOf(event.files))),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri } of files) {
        tellClashes(untold.get(oldUri.fsPath) ?? []).catch(showFailure);
        untold.delete(oldUri.fsPath);
        underWay.delete(oldUri.fsPath);
      }
      for (const collection of collections.all()) {
        const within = files.filter(({ oldUri, newUri }) =>
          [oldUri, newUri].every((uri) => collections.find(uri) === collection),
        );
        if (within.length > 0) inTurn(() => moveRows(collection, within)).catch(showFailure);
      }
    }),
  );
}

const keyOf = ({ from, to }: Move) => editorName(`${from}\0${to}`);

async function moveRows(collection: EngineClient, files: ExplorerRenames): Promise<void> {
  if (collection.status?.phase === 'failed') return;
  const moves = files.map(({ oldUri, newUri }) => ({
    from: collection.pathOf(oldUri),
    to: collection.pathOf(newUri),
  }));
  const unsaved = new UnsavedFiles(collection);
  const { buffers, refused } = await collection.engine.moved(moves, unsaved.texts);
  showRefusals([...refused, ...(await unsaved.rewrite(buffers)).refused]);
}
