/** Caption Folder's whole captions, which the writing model or the caption server writes from the pictures. */

import { type BatchStep, batchOf, describeAll, describeProgress } from '../../engine/standalone';
import { mediumOf } from '../../protocol/file-kinds';
import { isSureEnough } from '../../protocol/sentences';
import { counted, expectedWrong, listed, messageOf, percent } from '../../protocol/wording';
import { askInDialog, inform, NOT_NOW, showRefusals, signalOf, withCancel } from '../notify';
import { readWritingWishes } from '../settings';
import { obtainWriter } from '../status/model-download';
import { previewThenApply } from './preview';
import { type BatchScope, uncaptionedWhenReady } from './scope';

const GO_ON = 'Run Caption Folder again to do the rest. Nothing is described twice.';

/** The `named` items get a sentence though they have a caption, or in its place. */
export async function captionWithSentences(
  scope: BatchScope,
  least: number,
  named: string[],
  replaces?: boolean,
): Promise<void> {
  const { collection } = scope;
  const wishes = readWritingWishes(collection.root);
  await obtainWriter(collection);
  const steps: BatchStep[] = [];
  let files: string[] = [];
  const fault = await withCancel('Writing captions', async (progress, cancellation) => {
    const signal = signalOf(cancellation);
    const save = { minConfidence: least, named: new Set(named), replaces };
    try {
      files = [...new Set([...named, ...(await uncaptionedWhenReady(scope, progress, signal))])].filter(
        (file) => mediumOf(file) !== 'document',
      );
      progress.report({ message: `0/${files.length}` });
      for await (const step of describeAll(collection.engine, files, { ...wishes, save, signal })) {
        steps.push(step);
        progress.report({ message: describeProgress(step, files.length), increment: 100 / files.length });
      }
      return undefined;
    } catch (error) {
      return signal.aborted ? '' : messageOf(error);
    }
  });

  const batch = batchOf(steps);
  if (fault !== undefined) {
    const question = `Stopped after ${steps.length} of ${files.length}. Keep the ${counted(batch.edits.length, 'finished caption')}?`;
    if (batch.edits.length === 0 && fault) throw new Error(fault);
    if (batch.edits.length === 0) return;
    if (!(await keeps(question, `${fault} ${GO_ON}`.trim()))) return;
  }
  showRefusals(
    steps.flatMap(({ file, failure, refusal }) => {
      const message = failure ?? refusal;
      return message ? { file, path: file, message } : [];
    }),
  );
  const leftOut = describeLeftOut(steps, least);
  if (batch.edits.length === 0) {
    const isAllCaptioned = steps.every(({ isUnreadable }) => isUnreadable);
    const otherwise = isAllCaptioned
      ? `Every readable ${collection.noun} there has a caption.`
      : 'No caption would change.';
    return void inform(leftOut.join(' ') || otherwise);
  }
  const captions = steps.flatMap(({ edit, proposals }) => (edit ? proposals[0] : []));
  const caveat = [expectedWrong(captions, 'caption'), ...leftOut].join('\n');
  await previewThenApply(collection, 'Write captions', batch, caveat);
}

async function keeps(question: string, detail: string): Promise<boolean> {
  return (await askInDialog(question, detail, 'Preview', NOT_NOW)) === 'Preview';
}

/** A sentence for each reason why items get no caption. */
function describeLeftOut(steps: BatchStep[], least: number): string[] {
  const unsure = `No caption reaches ${percent(least)}. Asking for less takes no time.`;
  const byReason = new Map<string, string[]>();
  for (const { file, proposals, remark } of steps) {
    const reason = proposals.length === 0 ? remark : !isSureEnough(proposals[0], least) && unsure;
    if (!reason) continue;
    if (!byReason.has(reason)) byReason.set(reason, []);
    byReason.get(reason)?.push(file);
  }
  return [...byReason].map(([reason, files]) => `Left out ${listed(files)}: ${reason}`);
}
