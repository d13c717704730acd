import { hash } from 'node:crypto';
import type { Entry } from '../../captions/entry';
import { vectorsOf } from '../../collection/feature-config';
import type { TopicModel } from '../../compose/paper/index';
import type { ArticleCorpus } from '../../compose/paper/language-model';
import { spread } from '../../math/index';
import type { CollectionIndex } from '../collection-index';
import { derived } from '../derived';
import { article } from '../process/programs';
import { featuresOf } from '../queries/item-queries';
import type { QueryContext } from '../query-context';
import { documentAt, type LinkedDocument } from './document-queries';

const MOST_DOCUMENTS = 200;
const MOST_PICTURES = 1500;
/** It is read anew at each step of this share in the number of items or of captions. */
const DRIFT = 0.1;

const halfOf = (file = '') => hash('sha256', file, 'buffer')[0] % 2;

/**
 * What the published models learn from a collection. They learn it twice, each time without the captions of half
 * the pictures, which hides any figure's own caption from it.
 */
class Library {
  private readonly documents = new Map<string, LinkedDocument>();
  private readonly entries: Entry[];
  private readonly corpora: ArticleCorpus[] = [];
  private readonly topics: Promise<TopicModel>[] = [];

  constructor(
    private readonly context: QueryContext,
    private readonly index: CollectionIndex,
  ) {
    this.entries = spread(index.collection.sorted(), MOST_PICTURES);
    const paths = new Set(this.entries.flatMap(({ shownIn = [] }) => shownIn.map(({ path }) => path)));
    for (const path of spread([...paths], MOST_DOCUMENTS)) {
      try {
        this.documents.set(path, documentAt(context, path));
      } catch {
        // It has gone or changed since the scan, and the others will do.
      }
    }
  }

  corpusFor(file?: string): ArticleCorpus {
    const half = halfOf(file);
    this.corpora[half] ??= {
      captions: this.entries.flatMap((entry) => captionsOf(entry, half)),
      texts: [...this.documents.values()].map(({ blocks }) => blocks.map(({ text }) => text).join('\n\n')),
    };
    return this.corpora[half];
  }

  async keywordsByTopics(words: string[], file?: string): Promise<Map<string, number>> {
    const half = halfOf(file);
    this.topics[half] ??= this.fit(half);
    const regions = await this.regionsOf(file === undefined ? [] : [file]);
    const { annotate } = await article().paperModels();
    return annotate(await this.topics[half], { words, regions: [...regions.values()].flat() });
  }

  private async fit(half: number): Promise<TopicModel> {
    const { paperModels, figureContextOf, termsIn, termsOf } = article();
    const { fitTopics } = await paperModels();
    const regions = await this.regionsOf(this.entries.map(({ file }) => file));
    return fitTopics(
      this.entries.map((entry) => {
        const document = this.documents.get(entry.shownIn?.[0]?.path ?? '');
        const figure = document?.figures.findIndex(({ file }) => file === entry.file) ?? -1;
        const text = document && figure >= 0 ? termsIn(figureContextOf(document, figure).sentences) : [];
        const words = [...text, ...captionsOf(entry, half).flatMap(termsOf)];
        return { words, regions: regions.get(entry.file) ?? [] };
      }),
    );
  }

  private async regionsOf(files: string[]): Promise<Map<string, Float32Array[]>> {
    const { entries, config } = this.index.collection;
    const features = await featuresOf(
      this.context,
      files.filter((file) => entries.has(file)),
    );
    return new Map([...features].map(([file, each]) => [file, vectorsOf(config, 'looks', each)]));
  }
}

const captionsOf = ({ file, sentences, unreviewed }: Entry, hiddenHalf: number) =>
  unreviewed || halfOf(file) === hiddenHalf ? [] : sentences;

export const libraryOf = derived(
  (index: CollectionIndex, context: QueryContext) => new Library(context, index),
  ({ collection: { entries, graph } }, { status }) =>
    [entries.size, graph.holders('terms'), status.done].map((size) =>
      Math.floor(Math.log(size) / Math.log1p(DRIFT)),
    ),
);
