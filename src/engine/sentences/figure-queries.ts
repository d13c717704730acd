import { posix } from 'node:path';
import { memoised } from '../../captions/grouping';
import { termOf } from '../../captions/index';
import { kindsOf } from '../../compose/article/picture-kinds';
import { dot } from '../../math/index';
import type { DescribingFigures } from '../../protocol/sentences';
import { presetOf } from '../presets';
import { article } from '../process/programs';
import { indexNow } from '../queries/item-queries';
import type { Queries, QueryContext } from '../query-context';
import { starterWords } from '../starter-words/index';
import { altTextFor } from './alt-text';
import { documentAt } from './document-queries';

/** Of a file. The address of a remote or embedded picture may be far longer. */
const LONGEST_NAME = 255;

/** What kind of picture has this meaning. */
function kindsShown(picture?: Float32Array) {
  if (!picture) return [];
  const logOddsOf = starterWords().scorerFor(picture);
  return kindsOf((text) => {
    const word = starterWords().find(text);
    return word ? logOddsOf(word) : -Infinity;
  });
}

export function figureQueries(context: QueryContext): Queries<DescribingFigures> {
  const { collections, meanings, options } = context;
  const { captioner, rankerSettings } = presetOf(options);

  return {
    async describeFigure(path, figureNumber, request) {
      const { purpose, top, text, model = captioner.model } = request;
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

      if (file !== undefined) await meanings.fetchItems([file], this.signal);
      const picture = file === undefined ? undefined : meanings.ofItem(file);
      const kinds = kindsShown(picture);

      if (purpose === 'alt') {
        if (file === undefined) {
          this.onProgress?.({
            remark: 'This picture is remote, missing or excluded, so it cannot be looked at.',
          });
          return [];
        }
        const { title } = document;
        const described = { context: surroundings, title, caption: figure.caption, fileName: name, kinds };
        return altTextFor(context, file, described, request, this);
      }

      const index = collections.mediaAt(file ?? path);
      const chances = () => {
        const { ranking } = index;
        const scores = ranking.scores(file, []);
        return compose.annotate(surroundings, {
          walk: (word) => scores[ranking.idOf(termOf(word))] ?? 0,
          fit: memoised((text: string) => {
            const word = starterWords().find(termOf(text));
            return picture && word && dot(picture, word.meaning);
          }),
          name,
        });
      };
      const captions = async () => {
        if (!model) {
          const taken = document.figures.flatMap((other) => (other === figure ? [] : (other.caption ?? [])));
          return compose
            .captionFromText(surroundings, chances(), taken, top)
            .map((caption) => ({ ...caption, text: compose.withLabel(caption.text, surroundings, kinds) }));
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
