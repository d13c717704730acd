import { posix } from 'node:path';
import { termOf } from '../../captions/index';
import { kindsOf } from '../../compose/article/picture-kinds';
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

/** What kind of picture it is. Nothing is known of that without the word model. */
async function kindsShown({ meanings }: QueryContext, file?: string, signal?: AbortSignal) {
  if (file === undefined) return [];
  await meanings.fetchItems([file], signal);
  const picture = meanings.ofItem(file);
  if (!picture) return [];
  const logOddsOf = starterWords().scorerFor(picture);
  return kindsOf((text) => {
    const word = starterWords().find(text);
    return word ? logOddsOf(word) : -Infinity;
  });
}

export function figureQueries(context: QueryContext): Queries<DescribingFigures> {
  const { collections, options } = context;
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

      const kinds = await kindsShown(context, file, this.signal);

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
