import { join } from 'node:path';
import * as vscode from 'vscode';
import type { DraftHost } from '../../protocol/drafts';
import type { Move } from '../../protocol/editing';
import type { EngineClient, EngineClients } from '../engine-clients';
import { DraftStore } from './draft-store';

let storage: string;

const storeOf = (folder: string) => new DraftStore(storage, folder);

export const draftHost: DraftHost = {
  drafts: async (folder) => storeOf(folder).all(),
  keepDraft: async (folder, draft) => storeOf(folder).keep(draft),
  dropDraft: async (folder, id) => storeOf(folder).drop(id),
};

/** The paths are from the collection's root. */
export function moveDrafts({ root }: EngineClient, moves: Move[]): void {
  storeOf(root.toString()).move(moves);
}

/** Keeps what is typed in the pages, and has it follow the items that are renamed in the editor. */
export function registerDrafts(storageUri: vscode.Uri, collections: EngineClients): vscode.Disposable {
  storage = join(storageUri.fsPath, 'drafts');
  return vscode.workspace.onDidRenameFiles((event) => {
    for (const collection of collections.all()) {
      const moves = collections.movesIn(collection, event);
      if (moves.length > 0) moveDrafts(collection, moves);
    }
  });
}
