/** Writes edits from the editor: the questions before a first write, unsaved buffers, and the offer of Undo. */

import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { EditRequest, EditResult, NewCaptions } from '../../protocol/editing';
import type { EditIntent } from '../../protocol/page';
import { counted, listed, quoted } from '../../protocol/wording';
import type { EngineClient } from '../engine-clients';
import { askInDialog, showRefusals } from '../notify';
import { configuration } from '../settings';
import { UnsavedFiles } from './buffers';
import { offerUndo, queueChange } from './undo';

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

function withPlace(collection: EngineClient, request: BatchEdits): BatchEdits {
  const setting = configuration(collection.root).get<NewCaptions | 'ask'>('newCaptions', 'ask');
  return { newCaptions: setting === 'ask' ? answers.get(collection) : setting, ...request };
}

const explainsXmp = () => configuration().get('explainXmp', true);

export interface PlannedBatch {
  batch: BatchEdits;
  result: EditResult;
}

/** Works a batch out, having settled where new captions go. Nothing, if the user will not say or has left. */
export async function planBatch(
  collection: EngineClient,
  request: BatchEdits,
  signal?: AbortSignal,
): Promise<PlannedBatch | undefined> {
  const batch = withPlace(collection, request);
  const unsaved = new UnsavedFiles(collection).texts;
  const result = await collection.engine.edit({ ...batch, unsaved, dryRun: true });
  if (signal?.aborted) return undefined;
  if (result.unguided === 0 || batch.newCaptions) return { batch, result };

  const chosen = await vscode.window.showQuickPick(PLACES, {
    title: 'Where should new captions go?',
    placeHolder: 'There is no caption here to follow yet. Later ones will follow this one.',
    ignoreFocusOut: true,
  });
  if (!chosen) return undefined;
  answers.set(collection, chosen.place);
  return planBatch(collection, { ...request, newCaptions: chosen.place }, signal);
}

export async function agreesToXmp({ xmp }: EditResult): Promise<boolean> {
  if (!xmp || !explainsXmp()) return true;
  const answer = await askInDialog(
    'These keywords go into XMP sidecars. Your media files are not changed.',
    XMP_NOTICE,
    'Write XMP',
  );
  if (answer) await configuration().update('explainXmp', false, vscode.ConfigurationTarget.Global);
  return answer !== undefined;
}

/** The editor adds the unsaved text itself. */
export type BatchEdits = Omit<EditRequest, 'unsaved' | 'dryRun'>;

/**
 * The one way to change captions, from inside the queue. A file with unsaved changes gets the edit in its buffer,
 * and the engine writes the others. The user is told what was refused and, with `summarise`, offered Undo.
 */
export async function writeBatch(
  collection: EngineClient,
  batch: BatchEdits,
  summarise?: (result: EditResult) => string,
): Promise<EditResult> {
  const unsaved = new UnsavedFiles(collection);
  const result = await collection.engine.edit({ ...batch, unsaved: unsaved.texts });
  if (result.isHeldBack) return result;
  const refused = await unsaved.rewrite(result.buffers);

  const missed = new Set(refused.map(({ path }) => path));
  const isMade = ({ paths }: { paths: string[] }) => !paths.some((path) => missed.has(path));
  const outcome: EditResult = {
    ...result,
    changed: result.changed.filter(isMade),
    others: result.others?.filter(isMade),
    buffers: result.buffers.filter(({ path }) => !missed.has(path)),
    refused: [...result.refused, ...refused],
  };
  showRefusals(outcome.refused);
  if (summarise && result.batch !== undefined) offerUndo(summarise(outcome), collection, result.batch);
  return outcome;
}

type Edits = EditRequest['edits'];

/**
 * Makes changes that the user has picked by hand, and so needs no preview of. `quiet` offers no Undo, for a
 * view that shows the change itself. Resolves to nothing if the user backs out of a question.
 */
export function applyEdits(
  collection: EngineClient,
  edits: Edits,
  { quiet = false, ...intent }: EditIntent & { quiet?: boolean } = {},
): Promise<EditResult | undefined> {
  return queueChange(async () => {
    const request = { edits, byHand: true, ...intent };
    const write = (batch: BatchEdits) =>
      writeBatch(collection, batch, quiet ? undefined : (outcome) => summarise(edits, outcome));
    // Most edits raise no question, and working one out twice is slow in a large table.
    const batch = withPlace(collection, request);
    const dryRunIf: BatchEdits['dryRunIf'] = batch.newCaptions ? [] : ['unguided'];
    if (explainsXmp()) dryRunIf.push('xmp');
    const result = await write({ ...batch, dryRunIf });
    if (!result.isHeldBack) return result;
    const plan = await planBatch(collection, request);
    return plan && (await agreesToXmp(plan.result)) ? write(plan.batch) : undefined;
  });
}

function summarise(edits: Edits, { changed, buffers }: EditResult): string {
  if (changed.length === 0) return 'No caption changed. Marked it as reviewed.';
  const changedFiles = new Set(changed.map(({ file }) => file));
  const made = edits.filter(({ files }) => files.some((file) => changedFiles.has(file)));
  const named = (keywords: string[]) => listed([...new Set(keywords)].map(quoted));
  const added = named(made.flatMap(({ add }) => add ?? []));
  const removed = named(made.flatMap(({ remove }) => remove ?? []));
  const where =
    changed.length === 1 ? posix.basename(changed[0].paths[0]) : counted(changed.length, 'caption');
  const unsaved =
    buffers.length === 0 ? '' : ` (${changed.length === 1 ? '' : `${buffers.length} `}not saved yet)`;
  if (added && !removed) return `Added ${added} to ${where}${unsaved}.`;
  return removed && !added ? `Removed ${removed} from ${where}${unsaved}.` : `Changed ${where}${unsaved}.`;
}
