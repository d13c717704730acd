import * as vscode from 'vscode';
import type { EditResult } from '../../protocol/editing';
import { counted } from '../../protocol/wording';
import { inTurn } from '../editing/change-history';
import { agreesToXmp, planBatch } from '../editing/first-write';
import { type BatchEdits, writeBatch } from '../editing/write-batch';
import type { EngineClient } from '../engine-client';
import { inform, showRefusals } from '../notify';
import { showPreview } from './preview-tab';

/**
 * Shows what a batch would do, and writes it, with an offer of Undo, if the user chooses Apply. `title` says
 * what it does, as in `Remove “sky”`. Resolves to nothing if it was cancelled or would change nothing.
 */
export async function previewThenApply(
  collection: EngineClient,
  title: string,
  request: BatchEdits,
): Promise<EditResult | undefined> {
  const plan = await whileBusy('Preparing the preview', () => planBatch(collection, request));
  if (!plan) return undefined;
  const { batch, result } = plan;
  if (result.changed.length === 0) {
    if (result.refused.length === 0) void inform(`${title}: no caption would change.`);
    showRefusals(result.refused);
    return undefined;
  }
  if (!(await showPreview(title, result)) || !(await agreesToXmp(result))) return undefined;

  // A caption that has come to match while the preview was open was not agreed to.
  const agreed = new Set(result.changed.map(({ file }) => file));
  const edits = batch.edits.map((edit) => ({
    ...edit,
    files: edit.files.filter((file) => agreed.has(file)),
  }));
  const summarise = ({ changed, buffers }: EditResult) => {
    const unsaved = buffers.length > 0 ? ` (${counted(buffers.length, 'file')} not saved yet)` : '';
    return `${title}: changed ${counted(changed.length, 'caption')}${unsaved}.`;
  };
  return whileBusy('Writing captions', () =>
    inTurn(() => writeBatch(collection, { ...batch, edits, title }, summarise)),
  );
}

export function whileBusy<T>(title: string, work: () => Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, work);
}
