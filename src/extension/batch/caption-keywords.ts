/** Caption Folder's keywords. */

import type { Suggestion } from '../../protocol/engine';
import { counted, expectedWrong, percent } from '../../protocol/wording';
import { inform, signalOf, withCancel } from '../notify';
import { previewThenApply } from './preview';
import { type BatchScope, uncaptionedWhenReady } from './scope';

/** More than a caption is likely to get above any useful confidence. */
const MOST_KEYWORDS = 50;
/** How many of the new words the preview names above the captions. */
const NAMED_WORDS = 100;

/** The keywords to add, by item. */
type Additions = Map<string, Suggestion[]>;

export async function captionWithKeywords(scope: BatchScope, least: number): Promise<void> {
  const { engine, noun } = scope.collection;
  const additions: Additions = new Map();
  const uncaptioned = await withCancel('Finding keywords', async (progress, cancellation) => {
    const signal = signalOf(cancellation);
    try {
      const files = await uncaptionedWhenReady(scope, progress, signal);
      for (const [done, file] of files.entries()) {
        if (done % 25 === 0) progress.report({ message: `${done}/${files.length}` });
        const keywords = await engine.suggest(file, { top: MOST_KEYWORDS, signal });
        const sure = keywords.filter(({ confidence }) => confidence >= least);
        if (sure.length > 0) additions.set(file, sure);
      }
      return files;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  });
  if (!uncaptioned) return;
  if (additions.size === 0) {
    return void inform(
      uncaptioned.length === 0
        ? `Every readable ${noun} there has a caption.`
        : `No suggestion reaches ${percent(least)} for the ${counted(uncaptioned.length, noun)} with no caption. Ask for less, or caption some by hand.`,
    );
  }
  const edits = [...additions].map(([file, sure]) => ({ files: [file], add: sure.map(({ term }) => term) }));
  const caveat = describeRisk([...additions.values()].flat());
  await previewThenApply(scope.collection, 'Add suggested keywords', { edits, suggested: true }, caveat);
}

function describeRisk(keywords: Suggestion[]): string {
  const words = [...new Set(keywords.filter(({ newFrom }) => newFrom).map(({ term }) => term))];
  const rest = words.length > NAMED_WORDS ? ` and ${words.length - NAMED_WORDS} more` : '';
  const named = `New words, which no caption has yet: ${words.slice(0, NAMED_WORDS).join(', ')}${rest}.`;
  return [expectedWrong(keywords), ...(words.length > 0 ? [named] : [])].join('\n');
}
