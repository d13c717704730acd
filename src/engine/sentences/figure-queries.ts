import { posix } from 'node:path';
import { termOf } from '../../captions/index';
import type { DescribingFigures } from '../../protocol/sentences';
import { presetOf } from '../presets';
import { article } from '../process/programs';
import { indexNow } from '../queries/item-queries';
import type { QueryContext } from '../query-context';
import { documentAt } from './document-queries';
import { descriptionsOf } from './write-sentences';

/** More likely right than wrong: a reader who cannot see the picture has no way to check. */
const CONFIDENT = 0.5;
/** Some candidates will repeat the text. */
const SPARE_CANDIDATES = 10;
/** Of a file. The address of a remote or embedded picture may be far longer. */
const LONGEST_NAME = 255;

export function figureQueries(context: QueryContext): DescribingFigures {
  const { collections, options } = context;
  const { captioner, rankerSettings } = presetOf(options);

  return {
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
