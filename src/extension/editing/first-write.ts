/** The questions that come before a collection's first caption, and before the first write to XMP. */
import * as vscode from 'vscode';
import type { EditResult, NewCaptions } from '../../protocol/editing';
import { askInDialog } from '../dialog';
import type { EngineClient } from '../engine-client';
import { UnsavedFiles } from './buffers';
import type { BatchEdits } from './write-batch';

const PLACES: (vscode.QuickPickItem & { place: NewCaptions })[] = [
  { place: 'txt', label: 'photo.txt', description: 'kohya, OneTrainer and most other trainers' },
  { place: 'caption', label: 'photo.caption' },
  { place: 'tags', label: 'photo.tags' },
  { place: 'xmp', label: 'photo.xmp', description: 'Lightroom, Bridge' },
  { place: 'full-xmp', label: 'photo.jpg.xmp', description: 'digiKam, darktable, Immich' },
  { place: 'jsonl', label: 'metadata.jsonl', description: 'Hugging Face' },
  { place: 'csv', label: 'metadata.csv', description: 'Hugging Face, spreadsheets' },
];

const XMP_NOTICE = [
  'In Lightroom, first choose Metadata > Save Metadata to Files, since reading files back replaces its develop settings. It ignores the sidecars of JPEG files: run “Export Captions…” for an ExifTool argument file, and embed the keywords with it. Then, as for RAW files, choose Metadata > Read Metadata from Files.',
  'darktable overwrites changes made by other programs. Close it now, after turning on Preferences > Storage > “look for updated XMP files on startup”.',
].join('\n\n');

/** Once a caption is written, later ones follow it, so an answer need not outlast the window. */
const answers = new WeakMap<EngineClient, NewCaptions>();

/** Works a batch out, having settled where new captions go. Nothing, if the user will not say. */
export async function planBatch(
  collection: EngineClient,
  request: BatchEdits,
): Promise<{ batch: BatchEdits; result: EditResult } | undefined> {
  const setting = vscode.workspace
    .getConfiguration('captionwalk', collection.root)
    .get<NewCaptions | 'ask'>('newCaptions', 'ask');
  const batch = { newCaptions: setting === 'ask' ? answers.get(collection) : setting, ...request };
  const unsaved = new UnsavedFiles(collection).texts;
  const result = await collection.engine.edit({ ...batch, unsaved, dryRun: true });
  if (result.unguided === 0 || batch.newCaptions) return { batch, result };

  const chosen = await vscode.window.showQuickPick(PLACES, {
    title: 'Where should new captions go?',
    placeHolder: 'There is no caption here to follow yet. Later ones will follow this one.',
    ignoreFocusOut: true,
  });
  if (!chosen) return undefined;
  answers.set(collection, chosen.place);
  return planBatch(collection, { ...request, newCaptions: chosen.place });
}

export async function agreesToXmp({ xmp }: EditResult): Promise<boolean> {
  const settings = vscode.workspace.getConfiguration('captionwalk');
  if (!xmp || !settings.get('explainXmp', true)) return true;
  const answer = await askInDialog(
    'These keywords go into XMP sidecars. Your media files are not changed.',
    XMP_NOTICE,
    'Write XMP',
  );
  if (answer) await settings.update('explainXmp', false, vscode.ConfigurationTarget.Global);
  return answer !== undefined;
}
