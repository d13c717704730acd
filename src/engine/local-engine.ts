import { cursorAt, parseCaption, styleOf, termOf } from '../captions/index';
import type { Entry } from '../collection/entry';
import { isCaptionFile } from '../collection/pairing';
import { spellingsOf } from '../collection/vocabulary';
import type { Completions, EditRequest, Engine, Item, Suggestion } from '../protocol/engine';
import { complete, ghostFor } from '../suggest/completion';
import { Ranking } from '../suggest/ranking';
import { examplesOf, similarTerms } from '../suggest/similar-terms';
import { methodFor } from './presets';
import type { Session } from './session';

const DEFAULT_SUGGESTIONS = 10;

/** Answers queries from the graph in this thread, in the collection's own spellings. */
export class LocalEngine implements Engine {
  private ranked?: { revision: number; ranking: Ranking };

  constructor(private readonly session: Session) {}

  async status() {
    return this.session.status;
  }

  settled() {
    return this.session.settled();
  }

  async problems() {
    await this.session.scanned;
    return this.session.problems;
  }

  pause() {
    return this.session.setPaused(true);
  }

  resume() {
    return this.session.setPaused(false);
  }

  async refresh(paths: string[]) {
    await this.session.scanned;
    await this.session.indexer.refresh(paths.map((path) => (path === '.' ? '' : path)));
  }

  async startFrom(directory: string) {
    await this.session.scanned;
    await this.session.indexer.startFrom(directory === '.' ? '' : directory);
  }

  async focus(path: string) {
    const { collection, indexer, upkeep, scanned } = this.session;
    await scanned;
    if (collection.ownersOf(path).length === 0) await indexer.refresh([path]);
    const [entry] = collection.ownersOf(path);
    if (!entry) return undefined;
    if (!entry.content) await indexer.rush(entry.file);
    await upkeep.place([entry.file]);
    return this.view(collection.entries.get(entry.file) ?? entry);
  }

  async items(files?: string[]) {
    await this.session.scanned;
    const entries = files?.map((file) => this.entry(file)) ?? this.session.collection.sorted();
    return entries.map((entry) => this.view(entry));
  }

  async item(file: string, text: string) {
    await this.session.scanned;
    return this.view({ ...this.entry(file), keywords: [], sentences: [], ...parseCaption(text) });
  }

  async thumbnail(file: string, size: number) {
    await this.session.scanned;
    const bytes = await this.session.indexer.thumbnail(this.entry(file).file, size);
    return `data:image/webp;base64,${Buffer.from(bytes).toString('base64')}`;
  }

  async suggest(file: string, { top = DEFAULT_SUGGESTIONS, text }: { top?: number; text?: string } = {}) {
    const [item] = text === undefined ? await this.items([file]) : [await this.item(file, text)];
    const suggestions = complete(this.ranking, item.file, [...spellingsOf(item).keys()], '', top);
    return suggestions.map(({ term, confidence }): Suggestion => this.spelled({ term, confidence }));
  }

  async complete(path: string, text: string, offset = text.length): Promise<Completions | undefined> {
    await this.session.scanned;
    const [entry] = this.session.collection.ownersOf(path);
    // A caption file that has never been saved is not in the collection yet.
    const file =
      entry?.file ?? (isCaptionFile(path) ? await this.session.indexer.pictureFor(path) : undefined);
    if (file === undefined) return undefined;
    const cursor = cursorAt(text, offset, styleOf([text]));
    const { start, end, lead, typed } = cursor;
    if (cursor.inSentence) return { start, end, lead, items: [] };
    const matches = complete(this.ranking, file, [...spellingsOf(cursor).keys()], typed);
    const items = matches.map(({ term, confidence, count }) => this.spelled({ term, confidence, count }));
    // Nothing says that a keyword should follow a sentence, until the user types a separator.
    const ghost = offset >= end && lead.trim() === '' ? ghostFor(matches, typed, items[0]?.term) : undefined;
    return { start, end, lead, items, ghost: ghost && (typed ? ghost : lead + ghost) };
  }

  async evidence(file: string, term: string, top: number) {
    await this.session.scanned;
    return this.ranking.evidence(this.entry(file).file, termOf(term), top);
  }

  async terms({ query = '', top = Number.POSITIVE_INFINITY }: { query?: string; top?: number } = {}) {
    await this.session.scanned;
    const matches = complete(this.ranking, undefined, [], query, top);
    return matches.map(({ term, count }) => this.spelled({ term, count }));
  }

  async related(term: string, top: number) {
    await this.session.scanned;
    return similarTerms(this.ranking, this.known(term), top).map((related) => this.spelled(related));
  }

  async examples(term: string, top: number) {
    await this.session.scanned;
    return examplesOf(this.session.collection.graph, termOf(term), top);
  }

  async evaluate() {
    await this.session.settled();
    return this.session.analyse((analyst, study) => analyst.score(study));
  }

  async edit(request: EditRequest) {
    await this.session.scanned;
    return this.session.indexer.edit(request);
  }

  async undo() {
    await this.session.scanned;
    return this.session.indexer.undo();
  }

  close() {
    return this.session.close();
  }

  private get ranking(): Ranking {
    const { graph, revision } = this.session.collection;
    if (this.ranked?.revision !== revision) {
      this.ranked = { revision, ranking: new Ranking(graph, methodFor(this.session.options)) };
    }
    return this.ranked.ranking;
  }

  private entry(file: string): Entry {
    const { entries } = this.session.collection;
    const entry =
      entries.get(file) ?? entries.get(file.normalize('NFD')) ?? entries.get(file.normalize('NFC'));
    if (!entry) throw new Error(`${file} is not a picture of this collection.`);
    return entry;
  }

  private known(spelling: string): string {
    const term = termOf(spelling);
    if (this.session.collection.graph.tokenNode('terms', term) !== undefined) return term;
    throw new Error(`No caption has the term "${spelling}".`);
  }

  private spelled<Value extends { term: string }>(value: Value): Value {
    return { ...value, term: this.session.collection.vocabulary.spelling(value.term) };
  }

  private view({ file, keywords, sentences, sidecars }: Entry): Item {
    return {
      file,
      keywords,
      sentences,
      sidecar: sidecars[0],
      indexed: this.session.collection.isPlaced(file),
    };
  }
}
