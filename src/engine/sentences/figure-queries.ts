import { posix } from 'node:path';
import { termOf } from '../../captions/index';
import type { DescribingFigures, Proposal } from '../../protocol/sentences';
import { lookAt } from '../queries/item-queries';
import type { Session } from '../session';
import { article } from './article-bundle';
import { libraryOf } from './article-library';
import { descriptionsOf } from './describe-queries';
import { documentAt } from './document-queries';

/** More likely right than wrong: a reader who cannot see the picture has no way to check. */
const CONFIDENT = 0.5;
/** Some candidates will repeat the text. */
const SPARE_CANDIDATES = 10;
/** Of a file. The address of a remote or embedded picture may be far longer. */
const LONGEST_NAME = 255;

export function figureQueries(session: Session): DescribingFigures {
  const { parts, options } = session;

  return {
    async describeFigure(path, index, { purpose, top, text, model }): Promise<Proposal[]> {
      const document = documentAt(session, path, text);
      const figure = document.figures[index];
      if (!figure) throw new Error(`${path} has no such figure.`);
      const { file } = figure;
      if (file !== undefined && !options.captionsOnly) await lookAt(session, parts.items.named(file));
      const compose = article();
      const surroundings = compose.surroundingsOf(document, index);
      const name = options.method?.without?.includes('names')
        ? ''
        : posix.parse(file ?? figure.image).name.slice(0, LONGEST_NAME);

      if (purpose === 'alt') {
        if (file === undefined) return [];
        const repeats = compose.repeatsNearby(surroundings, figure.caption);
        const isUnfounded = compose.namesUnfounded(surroundings, name);
        return descriptionsOf(session, file, top + SPARE_CANDIDATES)
          .filter(({ text, confidence }) => confidence >= CONFIDENT && !repeats(text) && !isUnfounded(text))
          .slice(0, top)
          .map(({ text, sources }) => ({ text, sources }));
      }

      const part = parts.mediaAt(file ?? path);
      const chances = () => {
        const { ranking } = part;
        const scores = ranking.scores(file, []);
        return compose.annotate(surroundings, {
          walk: (word) => scores[ranking.placeOf(termOf(word))] ?? 0,
          name,
        });
      };
      const captions = async () => {
        const isPaper = options.preset === 'paper';
        if (!model && !isPaper) {
          const taken = document.figures.flatMap((other) => (other === figure ? [] : (other.caption ?? [])));
          return compose.captionFromText(surroundings, chances(), taken, top);
        }
        const library = libraryOf(session, part);
        const keywords = isPaper
          ? await library.keywordsByTopics(compose.termsIn(surroundings.sentences), file)
          : compose.keywordsOf(chances());
        const input = { sentences: compose.proseOf(surroundings), keywords, corpus: library.corpusFor(file) };
        return compose.captionAsPublished(model ?? 'phrases', input, top);
      };
      return (await captions()).map(({ text, sources }) => ({
        text,
        sources: sources.map((source) => ({ file: path, text: source })),
      }));
    },
  };
}
