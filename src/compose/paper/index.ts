/**
 * The caption models of Sarika and Reddy's section VI, after Feng and Lapata: docs/methods/sentences.md.
 *
 * 1. `fitTopics(documents)`, once for a collection and off the hot path. Each document is a picture's `regions`
 *    with the `words` of its article and caption: the tokens' `term`s, with repeats.
 * 2. `annotate(model, { words, regions })` gives a picture's 15 keywords from its article, without its caption.
 * 3. `captionAsPublished(model, { sentences, keywords, corpus }, top)`, with those keywords or any others that
 *    are spelt as `term`s. Pass the same `corpus` object until its content changes, since it is read only once.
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
