import { termOf } from '../../captions/index';
import type { Collection } from '../../collection/collection';
import type { Entry } from '../../collection/entry';
import { groupBy } from '../../collection/grouping';
import { parentOf } from '../../collection/tree';
import { triggerWords } from '../../collection/trigger-words';
import { spellingsOf } from '../../collection/vocabulary';
import type { Finding } from '../../protocol/audit';
import {
  chancesOf,
  doubtOf,
  LEAST_DOUBT,
  MOST_DOUBTED_CHANCE,
  missingTerms,
  witnessesOf,
} from '../../suggest/audit/keywords';
import { evidenceFor } from '../../suggest/evidence';
import { spread } from '../../suggest/item-graph';
import type { Ranking } from '../../suggest/ranking';
import { captionFileOf, finding } from './finding';

const EVIDENCE = 3;
const CAPTIONS_FOR_TRIGGER = 200;

/** A term's chance on each of its witnesses. */
export type TrackRecord = Map<string, number>;

const percent = (chance: number) => (chance < 0.01 ? 'under 1%' : `${Math.round(100 * chance)}%`);

/** A caption's terms that are keywords, and not just words of a sentence, each with its keyword. */
const keywordsOf = ({ keywords, paths }: Entry) =>
  new Map(keywords.map((keyword, index) => [termOf(paths?.[index] ?? keyword), keyword]));

/** Finds missing and doubtful keywords, in one state of a collection. */
export class KeywordAudit {
  private readonly witnesses = new Map<string, string[]>();
  private readonly triggers = new Map<string, Map<string, number>>();
  private directories?: Map<string, Entry[]>;

  constructor(
    private readonly collection: Collection,
    private readonly ranking: Ranking,
  ) {}

  /** The paper's confidences are no chances, and a keyword is not judged without its picture. */
  judges({ file, keywords, source }: Entry): boolean {
    return !this.ranking.method.published && !source && keywords.length > 0 && this.collection.isPlaced(file);
  }

  missing(entry: Entry): Finding[] {
    const { file } = entry;
    const { vocabulary } = this.collection;
    const given = [...spellingsOf(entry).values()].flatMap((spelling) => vocabulary.meanings(spelling));
    return missingTerms(this.ranking, file, given)
      .filter(({ term }) => this.isKeyword(term))
      .map(({ term, chance, score }) => {
        const keyword = vocabulary.spelling(term);
        return finding({
          kind: 'missing',
          file,
          path: captionFileOf(entry),
          term: keyword,
          score,
          reason: `Pictures and captions like this one have “${keyword}”: its chance here is ${percent(chance)}.`,
          evidence: evidenceFor(this.ranking, file, term, EVIDENCE),
          fix: { label: `Add “${keyword}”`, edits: [{ files: [file], add: [keyword] }] },
        });
      });
  }

  chances(entry: Entry, wanted?: string[]): Map<string, number> {
    return chancesOf(this.ranking, entry.file, [...spellingsOf(entry).keys()], wanted);
  }

  /** The keywords that are unlikely enough for their terms' track records to matter. */
  suspects(entry: Entry, chances: Map<string, number>): { term: string; keyword: string; chance: number }[] {
    return [...keywordsOf(entry)]
      .map(([term, keyword]) => ({ term, keyword, chance: chances.get(term) ?? 0 }))
      .filter(({ chance }) => chance > 0 && chance <= MOST_DOUBTED_CHANCE);
  }

  witnessesOf(term: string): Entry[] {
    const files = this.witnesses.get(term) ?? witnessesOf(this.ranking, term);
    this.witnesses.set(term, files);
    return files.flatMap((file) => this.collection.entries.get(file) ?? []);
  }

  doubtful(
    entry: Entry,
    { term, keyword, chance }: ReturnType<KeywordAudit['suspects']>[number],
    record: TrackRecord,
  ): Finding[] {
    const { file } = entry;
    const others = [...record].filter(([other]) => other !== file).sort((a, b) => b[1] - a[1]);
    const elsewhere = others.map(([, each]) => each);
    const score = doubtOf(chance, elsewhere);
    if (score < LEAST_DOUBT || this.isTrigger(term, file)) return [];
    const usual = percent(elsewhere[(elsewhere.length - 1) >> 1]);
    const remove = [entry.paths?.[entry.keywords.indexOf(keyword)] ?? keyword];
    return [
      finding({
        kind: 'doubtful',
        file,
        path: captionFileOf(entry, keyword),
        term: keyword,
        score,
        reason: `“${keyword}” does not seem to fit: its chance here is ${percent(chance)}, against ${usual} on its other pictures.`,
        evidence: others.slice(0, EVIDENCE).map(([other]) => other),
        fix: { label: `Remove “${keyword}”`, edits: [{ files: [file], remove }] },
      }),
    ];
  }

  private isKeyword(term: string): boolean {
    const witnesses = this.witnessesOf(term);
    return witnesses.filter((entry) => keywordsOf(entry).has(term)).length >= witnesses.length / 2;
  }

  private isTrigger(term: string, file: string): boolean {
    const directory = parentOf(file);
    this.directories ??= groupBy(
      [...this.collection.entries.values()].filter(({ keywords }) => keywords.length > 0),
      (entry) => parentOf(entry.file),
    );
    const triggers =
      this.triggers.get(directory) ??
      triggerWords(spread(this.directories.get(directory) ?? [], CAPTIONS_FOR_TRIGGER));
    this.triggers.set(directory, triggers);
    return triggers.has(term);
  }
}
