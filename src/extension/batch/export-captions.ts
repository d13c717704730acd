import * as vscode from 'vscode';
import type { ExportFormat } from '../../protocol/editing';
import { counted } from '../../protocol/wording';
import { queueChange } from '../editing/undo';
import { chooseDirectory } from '../folders/folder';
import { askInDialog, inform, showRefusals, warn, whileBusy } from '../notify';
import { type BatchScope, chooseItems } from './scope';

/** Those with no `fileName` write a file for each item, into a directory. */
const FORMATS: (vscode.QuickPickItem & { format: ExportFormat; fileName?: string })[] = [
  { format: 'txt', label: 'Text Sidecars', description: 'for trainers' },
  { format: 'jsonl', label: 'Hugging Face JSONL', fileName: 'metadata.jsonl' },
  { format: 'csv', label: 'Hugging Face CSV', description: 'for training', fileName: 'metadata.csv' },
  { format: 'spreadsheet', label: 'CSV for Spreadsheets', fileName: 'captions.csv' },
  { format: 'coco', label: 'COCO', fileName: 'captions.json' },
  { format: 'xmp', label: 'XMP Sidecars', description: 'for photo libraries' },
  { format: 'exiftool', label: 'ExifTool Argument File', description: 'to embed', fileName: 'keywords.args' },
];

async function mayReplace(count: number): Promise<boolean> {
  const question = `Replace ${counted(count, 'file')} with other content?`;
  return (await askInDialog(question, 'Undo Last Caption Change takes that back.', 'Replace')) !== undefined;
}

export async function exportCaptions(scope: BatchScope): Promise<void> {
  const files = await chooseItems(scope, 'Export');
  if (!files) return;
  const title = `Export the saved captions of ${counted(files.length, scope.collection.noun)}`;
  const chosen = await vscode.window.showQuickPick(FORMATS, { title, ignoreFocusOut: true });
  if (!chosen) return;

  const { collection } = scope;
  const { format, fileName } = chosen;
  const home = scope.folderName ? collection.uriOf(scope.within) : collection.root;
  const out = await (fileName
    ? vscode.window.showSaveDialog({
        title,
        saveLabel: 'Export',
        defaultUri: vscode.Uri.joinPath(home, fileName),
      })
    : chooseDirectory(title, 'Export Here', collection.root));
  if (!out) return;
  // The save dialog has asked about replacing its one file. Nobody has asked about a directory's files.
  const write = (overwrite: boolean) =>
    whileBusy('Exporting captions', () =>
      queueChange(() => collection.engine.export({ format, out: out.fsPath, files, overwrite })),
    );
  let result = await write(fileName !== undefined);
  const existing = result.refused.filter(({ isReplaceable }) => isReplaceable).length;
  if (existing > 0 && (await mayReplace(existing))) {
    // The new files are written again with the rest, so that one Undo takes back the whole export.
    const { batch } = result;
    if (batch !== undefined) await queueChange(() => collection.engine.undo({ batch }));
    result = await write(true);
  }
  const { items, refused, notes = [] } = result;
  if (items === 0 && refused.length > 0)
    return warn(`Nothing was exported. ${refused[0].message} (${refused[0].path})`);
  showRefusals(refused, 'out');
  void inform([`Exported ${counted(items, 'item')} to ${out.fsPath}.`, ...notes].join(' '));
}
