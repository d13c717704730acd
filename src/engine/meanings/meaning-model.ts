import { encodeMeaning, type MeaningCode } from '../../collection/meaning-table';
import { entryOf, type ModelEntry, type ModelId } from '../../models/registry';
import type { EngineOptions } from '../../protocol/engine';
import type { PreparedModel } from '../../protocol/models';
import { sendAbortable } from '../../protocol/transport';
import { promptFor } from '../../suggest/new-words/index';
import type { MeaningCalls } from '../indexer/meaning-calls';
import { findModel, type ModelState } from '../model';
import type { Remote } from '../process/rpc';
import { starterWords } from '../starter-words/index';

const isPublished = ({ files }: ModelEntry, { cacheKey }: PreparedModel) =>
  files.every(({ sha256 }) => cacheKey.includes(sha256.slice(0, 16)));

/** The model that gives meanings, as the graph's thread reaches it: through the indexer, which has its cache. */
export class MeaningModel {
  private prepared!: PreparedModel;

  constructor(
    private readonly id: ModelId,
    private readonly indexer: () => Remote<MeaningCalls>,
  ) {}

  /** The other methods may be called once this has found it ready. */
  async find(options: EngineOptions): Promise<ModelState> {
    const found = await findModel(this.id, options);
    if (found.state === 'ready') this.prepared = found.model;
    return found;
  }

  cachedItems(contents: string[]): Promise<(MeaningCode | undefined)[]> {
    return this.indexer().cachedMeanings(this.prepared, 'items', contents);
  }

  async cachedTerms(terms: string[]): Promise<(MeaningCode | undefined)[]> {
    const codes = await this.indexer().cachedMeanings(this.prepared, 'prompts', terms.map(promptFor));
    return terms.map((term, index) => this.shipped(term) ?? codes[index]);
  }

  /** With no content, of any file, and then it is not cached. */
  embedItem(file: string, content: string | undefined, urgent: boolean): Promise<MeaningCode | undefined> {
    return this.indexer().embedItem(this.prepared, file, content, urgent);
  }

  embedTerm(term: string, urgent: boolean): Promise<MeaningCode | undefined> {
    return this.indexer().embedPrompt(this.prepared, promptFor(term), urgent);
  }

  async standIns(words: string[]): Promise<Float32Array[]> {
    const { width, rows } = await this.indexer().standIns(this.prepared, words);
    return words.map((_, row) => new Float32Array(rows.subarray(row * width, (row + 1) * width)));
  }

  /** What a user searches for is never cached. */
  embedText(text: string, signal?: AbortSignal): Promise<Float32Array> {
    const { embedText, abortEmbedding } = this.indexer();
    return sendAbortable(signal, (id) => embedText(this.prepared, text, id), abortEmbedding);
  }

  /** A starter word's meaning is ready made, with the published weights. */
  private shipped(term: string): MeaningCode | undefined {
    const word = isPublished(entryOf(this.id), this.prepared) ? starterWords().find(term) : undefined;
    return word && promptFor(word.text) === promptFor(term) ? encodeMeaning(word.meaning) : undefined;
  }
}
