import { homedir } from 'node:os';
import { resolve } from 'node:path';
import * as vscode from 'vscode';
import type { Preset } from '../protocol/engine';

export interface Settings {
  include: string[];
  exclude: string[];
  preset: Preset;
  store: string | undefined;
  encoding: string | undefined;
}

/** The settings that an engine is started with, as they apply to a folder. */
export function readSettings(folder: vscode.Uri): Settings {
  const ours = vscode.workspace.getConfiguration('captionwalk', folder);
  const store = ours.get('store', '').trim();
  return {
    include: ours.get('include', []),
    exclude: ours.get('exclude', []),
    preset: ours.get('preset', 'default'),
    store: store ? resolve(homedir(), store.replace(/^~(?=$|[\\/])/, '.')) : undefined,
    // A .txt file is decoded as plain text, before it is known to be a caption.
    encoding: vscode.workspace
      .getConfiguration('files', { uri: folder, languageId: 'plaintext' })
      .get('encoding'),
  };
}
