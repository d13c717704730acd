import { captionIn, captionsByLanguage, type Entry, originsIn, spellingsOf } from '../../captions/entry';
import { groupBy, memoised } from '../../captions/grouping';
import { termOf } from '../../captions/index';
import { languageOfTerm, qualified } from '../../captions/language';
import type { Collection } from '../../collection/collection';
import { triggerWords } from '../../collection/trigger-words';
import { spread } from '../../math/index';
import type { Finding } from '../../protocol/audit';
import { mediumOf } from '../../protocol/file-kinds';
import { parentOf } from '../../scan/folder-tree';
import {
  chancesOf,
  doubtOf,
  LEAST_DOUBT,
  MOST_DOUBTED_CHANCE,
  missingTerms,
  referenceItemsOf,
} from '../../suggest/audit/keywords';
import { evidenceFor } from '../../suggest/evidence';
import type { Ranking } from '../../suggest/ranking/ranking';
import { captionFileOf, finding } from './finding';

const EVIDENCE = 3;
const CAPTIONS_FOR_TRIGGER = 200;

/** A term's chance on each of its witnesses. */
export type TrackRecord = Map<string, number>;

const percent = (chance: number) => (chance < 0.01 ? 'under 1%' : `${Math.round(100 * chance)}%`);

/** A caption's terms that are keywords, and not just words of a sentence, each with its keyword. */
const keywordsOf = (entry: Entry) =>
  new Map(
    captionsByLanguage(entry).flatMap(([language, { keywords, paths }]) =>
      keywords.map((keyword, index) => [qualified(termOf(paths?.[index] ?? keyword), language), keyword]),
    ),
  );

/** What keeps a finding and its fix to the files of a term's language. */
function scopeOf(entry: Entry, term: string, keyword?: string) {
  const language = entry.languages && languageOfTerm(term);
  const path = captionFileOf({ ...entry, origins: originsIn(entry.origins, language) }, keyword);
  return { path, edit: { files: [entry.file], ...(language !== undefined && { language }) } };
}

/** Finds missing and doubtful keywords, in one state of a collection. */
export class KeywordAudit {
  private readonly witnesses = memoised((term: string) => {
    const { graph } = this.ranking;
    return referenceItemsOf(graph, term).map((item) => graph.label(item));
  });
  private readonly triggersIn = memoised((directory: string) => {
    this.directories ??= groupBy(
      [...this.collection.entries.values()].filter(({ keywords }) => keywords.length > 0),
      (entry) => parentOf(entry.file),
    );
    return triggerWords(spread(this.directories.get(directory) ?? [], CAPTIONS_FOR_TRIGGER));
  });
  private directories?: Map<string, Entry[]>;

  constructor(
    private readonly collection: Collection,
    private readonly ranking: Ranking,
  ) {}

  /** A keyword is judged only by a ranker that gives probabilities, and once its item is indexed. */
  judges({ file, keywords, source }: Entry): boolean {
    return (
      this.ranking.method.ranker.calibrated &&
      !source &&
      keywords.length > 0 &&
      this.collection.isPlaced(file)
    );
  }

  missing(entry: Entry): Finding[] {
    const { file } = entry;
    const { vocabulary } = this.collection;
    // A translation that has not been started lacks nothing.
    const isBegun = (term: string) => captionIn(entry, languageOfTerm(term)).keywords.length > 0;
    return missingTerms(this.ranking, file, vocabulary.termsIn(entry))
      .filter(({ term }) => isBegun(term) && this.isKeyword(term))
      .map(({ term, chance, score }) => {
        const keyword = vocabulary.spelling(term);
        const { path, edit } = scopeOf(entry, term);
        return finding({
          kind: 'missing',
          file,
          path,
          term: keyword,
          score,
          reason: `Captions and ${mediumOf(file)}s like this one have “${keyword}”: its chance here is ${percent(chance)}.`,
          evidence: evidenceFor(this.ranking, file, term, EVIDENCE),
          fix: { label: `Add “${keyword}”`, edits: [{ ...edit, add: [keyword] }] },
        });
      });
  }

  chances(entry: Entry, wanted?: string[]): Map<string, number> {
    return chancesOf(this.ranking, entry.file, [...spellingsOf(entry).keys()], wanted);
  }

  /** The keywords that are unlikely enough for their terms' track records to matter. */
  suspects(entry: Entry, chances: Map<string, number>) {
    return [...keywordsOf(entry)]
      .map(([term, keyword]) => ({ term, keyword, chance: chances.get(term) ?? 0 }))
      .filter(({ chance }) => chance > 0 && chance <= MOST_DOUBTED_CHANCE);
  }

  witnessesOf(term: string): Entry[] {
    return this.witnesses(term).flatMap((file) => this.collection.entries.get(file) ?? []);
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
    if (score < LEAST_DOUBT || this.triggersIn(parentOf(file)).has(term)) return [];
    const usual = percent(elsewhere[(elsewhere.length - 1) >> 1]);
    const { keywords, paths } = captionIn(entry, languageOfTerm(term));
    const remove = [paths?.[keywords.indexOf(keyword)] ?? keyword];
    const { path, edit } = scopeOf(entry, term, keyword);
    return [
      finding({
        kind: 'doubtful',
        file,
        path,
        term: keyword,
        score,
        reason: `“${keyword}” does not seem to fit: its chance here is ${percent(chance)}, against ${usual} on its other ${mediumOf(file)}s.`,
        evidence: others.slice(0, EVIDENCE).map(([other]) => other),
        fix: { label: `Remove “${keyword}”`, edits: [{ ...edit, remove }] },
      }),
    ];
  }

  private isKeyword(term: string): boolean {
    const witnesses = this.witnessesOf(term);
    return witnesses.filter((entry) => keywordsOf(entry).has(term)).length >= witnesses.length / 2;
  }
}
