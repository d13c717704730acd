/**
 * The caption models of Sarika and Reddy's section VI, after Feng and Lapata: see docs/methods/sentences.md.
 * `fitTopics` runs once for a collection, `annotate` gives a picture's keywords, and `paperCaptions` captions them.
 * A corpus is read once, so pass the same object until its content changes.
 */
import type { ArticleCaption } from '../article/text';
import { type CaptionInput, composeFrom } from './abstractive';
import { closestSentences } from './extractive';

export { annotate, fitTopics, type TopicModel } from './topics';

type PaperCaptionModel = 'overlap' | 'cosine' | 'kl' | 'words' | 'phrases';

/** Up to `top` captions, best first, each with the sentences it came from. None is better than a broken one. */
export function paperCaptions(model: PaperCaptionModel, input: CaptionInput, top: number): ArticleCaption[] {
  if (model === 'words' || model === 'phrases') return composeFrom(model, input, top);
  return closestSentences(model, input.sentences, input.keywords)
    .slice(0, top)
    .map(({ text }) => ({ text, sources: [text] }));
}
