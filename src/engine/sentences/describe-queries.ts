import { posix } from 'node:path';
import { captionIn, mergeCaptions, restated } from '../../captions/entry';
import { sentenceTerms, termOf } from '../../captions/index';
import { qualified } from '../../captions/language';
import {
  type CaptionedNeighbour,
  proposeSentences,
  type SentenceProposal,
} from '../../compose/picture/index';
import { phrasesOf } from '../../compose/picture/words';
import type { Describing, DescribingFigures } from '../../protocol/sentences';
import type { CollectionIndex } from '../collection-index';
import { presetOf } from '../presets';
import { article } from '../process/programs';
import { indexNow } from '../queries/item-queries';
import { languageAt, languageFor } from '../queries/language';
import { unwantedFor } from '../queries/never-suggest';
import type { QueryContext } from '../query-context';
import { documentAt } from './document-queries';

/** More likely right than wrong: a reader who cannot see the picture has no way to check. */
const CONFIDENT = 0.5;
/** Some candidates will repeat the text. */
const SPARE_CANDIDATES = 10;
/** Of a file. The address of a remote or embedded picture may be far longer. */
const LONGEST_NAME = 255;

/** The other pictures near an item that have sentences in a language, and are not waiting for a review. */
export function neighboursOf(
  { collection, ranking }: CollectionIndex,
  file: string,
  language = collection.vocabulary.languages()[0] ?? '',
): CaptionedNeighbour[] {
  const { graph, scorer } = ranking;
  const item = graph.objectNode(file);
  if (item === undefined) return [];
  const { links, cosines } = scorer.neighbourhood(item);
  return links.flatMap(([other, weight]) => {
    const entry = collection.entries.get(graph.label(other));
    if (!entry || entry.unreviewed) return [];
    const { sentences } = captionIn(entry, language);
    return sentences.length === 0
      ? []
      : { file: entry.file, sentences, weight, cosine: cosines.get(other) ?? 0 };
  });
}

/** Candidates for an item, best first, each with the confidence that it really describes the picture. */
export function descriptionsOf(context: QueryContext, path: string, top: number): SentenceProposal[] {
  const entry = context.collections.items.named(path);
  const index = context.collections.at(entry.file);
  const { ranking } = index;
  const language = languageFor(context, entry, languageAt(context, path));
  const translations = index.collection.vocabulary.termsIn(restated(entry, mergeCaptions([]), language));
  const chances = ranking.scores(entry.file, translations);
  const unwanted = unwantedFor(context, entry);
  const isUnwanted = (term: string) => unwanted(qualified(term, language));
  return proposeSentences(neighboursOf(index, entry.file, language), {
    top,
    chanceOf: (word) => chances[ranking.idOf(qualified(word, language))] || undefined,
    isUnwanted: (text) => [...sentenceTerms(text), ...phrasesOf(text)].map(termOf).some(isUnwanted),
  });
}

export function describeQueries(context: QueryContext): Describing & DescribingFigures {
  const { collections, options } = context;
  const { captioner, rankerSettings } = presetOf(options);

  return {
    async describe(file, top) {
      await indexNow(context, collections.items.named(file));
      return descriptionsOf(context, file, top).map(({ text, sources }) => ({ text, sources }));
    },

    async describeFigure(path, figureNumber, { purpose, top, text, model = captioner.model }) {
      const document = documentAt(context, path, text);
      const figure = document.figures[figureNumber];
      if (!figure) throw new Error(`${path} has no such figure.`);
      const { file } = figure;
      if (file !== undefined && !options.captionsOnly) await indexNow(context, collections.items.named(file));
      const compose = article();
      const surroundings = compose.figureContextOf(document, figureNumber);
      const name = rankerSettings.unusedFeatures?.includes('inName')
        ? ''
        : posix.parse(file ?? figure.image).name.slice(0, LONGEST_NAME);

      if (purpose === 'alt') {
        if (file === undefined) return [];
        const repeats = compose.repeatsNearby(surroundings, figure.caption);
        const isUnfounded = compose.hasUnsupportedName(surroundings, name);
        return descriptionsOf(context, file, top + SPARE_CANDIDATES)
          .filter(({ text, confidence }) => confidence >= CONFIDENT && !repeats(text) && !isUnfounded(text))
          .slice(0, top)
          .map(({ text, sources }) => ({ text, sources }));
      }

      const index = collections.mediaAt(file ?? path);
      const chances = () => {
        const { ranking } = index;
        const scores = ranking.scores(file, []);
        return compose.annotate(surroundings, {
          walk: (word) => scores[ranking.idOf(termOf(word))] ?? 0,
          name,
        });
      };
      const captions = async () => {
        if (!model) {
          const taken = document.figures.flatMap((other) => (other === figure ? [] : (other.caption ?? [])));
          return compose.captionFromText(surroundings, chances(), taken, top);
        }
        const { libraryOf } = await import('./article-library');
        const { paperCaptions } = await compose.paperModels();
        const library = libraryOf(index, context);
        const keywords =
          captioner.keywords === 'topics'
            ? await library.keywordsByTopics(compose.termsIn(surroundings.sentences), file)
            : compose.keywordsOf(chances());
        const input = { sentences: compose.proseOf(surroundings), keywords, corpus: library.corpusFor(file) };
        return paperCaptions(model, input, top);
      };
      return (await captions()).map(({ text, sources }) => ({
        text,
        sources: sources.map((source) => ({ file: path, text: source })),
      }));
    },
  };
}
