import { captionIn, captionsByLanguage, type Entry, originsIn, spellingsOf } from '../../captions/entry';
import { groupBy, memoised } from '../../captions/grouping';
import { termOf } from '../../captions/index';
import { languageOfTerm, qualified } from '../../captions/language';
import type { Collection } from '../../collection/collection';
import { triggerWords } from '../../collection/trigger-words';
import type { Node } from '../../graph/index';
import { spread } from '../../math/index';
import type { Finding, FindingKind } from '../../protocol/audit';
import { mediumOf } from '../../protocol/file-kinds';
import { parentOf } from '../../scan/folder-tree';
import {
  chancesOf,
  doubtByBoth,
  doubtByCollection,
  isPlain,
  LEAST_DOUBT,
  liftAgainst,
  missingTerms,
  plainAmongNeighbours,
  referenceItemsOf,
  type Sighting,
  sightingOf,
  sightsBy,
  speaksAgainst,
} from '../../suggest/audit/keywords';
import type { Screen, Screening } from '../../suggest/audit/screen';
import { evidenceFor } from '../../suggest/evidence';
import { termsOf } from '../../suggest/item-graph';
import { sigmoid } from '../../suggest/ranking/logistic';
import type { Ranking } from '../../suggest/ranking/ranking';
import { captionFileOf, finding } from './finding';

/** Up to this many captions, any one of them bears on all the others, and the ranker is soon asked about them all. */
export const FEW_CAPTIONS = 400;
const EVIDENCE = 3;
const CAPTIONS_FOR_TRIGGER = 200;
/** A suspect is dropped if a stand-in for its term's track record gives less doubt than this. */
const LEAST_ROUGH_DOUBT = 0.35;

/** A term's chance on each of its reference items. */
export type TrackRecord = Map<string, number>;

/** A keyword that no witness sees plainly, and that each speaks against. The word model may be none. */
export interface Suspect {
  term: string;
  keyword: string;
  chance: number;
  lift: number;
  sighting?: Sighting;
}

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

/** `elsewhere` is the term's chances on its other items, the highest first. Two witnesses do without it. */
function verdictOn({ chance, lift, sighting }: Suspect, elsewhere: number[], medium: string) {
  const unlike = `${medium}s like this one seldom have it`;
  if (sighting) {
    const [here, usual] = [sighting.here, sighting.usual].map(sigmoid).map(percent);
    return {
      score: doubtByBoth(lift, sighting),
      grounds: `${unlike}, and the word model hardly sees it (${here}, against ${usual} on its other ${medium}s)`,
    };
  }
  const usual = percent(elsewhere[(elsewhere.length - 1) >> 1]);
  return {
    score: doubtByCollection(lift, chance, elsewhere),
    grounds: `${unlike}, so its chance here is ${percent(chance)}, against ${usual} on its other ${medium}s`,
  };
}

/** Whether the term's chances on some of its other items, or estimates of them, leave a doubt to look into. */
export const staysSuspect = ({ lift, chance }: Pick<Suspect, 'lift' | 'chance'>, elsewhere: number[]) =>
  doubtByCollection(lift, chance, elsewhere) >= LEAST_ROUGH_DOUBT;

/** A keyword is judged only by a ranker that gives probabilities, and once its item is indexed. */
export const isJudged = (collection: Collection, { method }: Ranking, { file, keywords, source }: Entry) =>
  method.ranker.calibrated && !source && keywords.length > 0 && collection.isPlaced(file);

/** Finds missing and doubtful keywords, in one state of a collection. */
export class KeywordAudit {
  private readonly references = memoised((term: string) => {
    const { graph } = this.ranking;
    return referenceItemsOf(graph, term).map((item) => graph.label(item));
  });
  private readonly sightOf: ReturnType<typeof sightsBy>;
  /** All of a picture's saved terms are looked for at once, since the first costs more than the rest together. */
  private readonly savedSights = memoised((file: string) => {
    const terms = this.savedTerms(file);
    return { terms, sights: terms.map((term) => this.sightOf(file, term) ?? Number.NaN) };
  });
  private readonly referenceSights = memoised((term: string) =>
    this.referencesOf(term).flatMap(({ file }): [string, number][] => {
      const sight = this.sight(file, term);
      return sight === undefined ? [] : [[file, sight]];
    }),
  );
  /** The screen's stand-in for a term's track record. */
  private readonly roughRecord = memoised((term: string) =>
    this.references(term).map((file) => ({
      file,
      chance: this.screening(file, this.savedTerms(file))?.chanceOf(term)?.likely ?? 1,
    })),
  );
  private readonly isKeyword = memoised((term: string) => {
    const references = this.referencesOf(term);
    return references.filter((entry) => keywordsOf(entry).has(term)).length >= references.length / 2;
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
    /** Without one, the ranker is asked about every caption. */
    private readonly screen?: Screen,
  ) {
    this.sightOf = sightsBy(ranking);
  }

  /** The cheap questions come first, and spare most captions the ranker. */
  examine(entry: Entry, kinds: readonly FindingKind[]): { missing: Finding[]; suspects: Suspect[] } {
    const { graph } = this.ranking;
    const item = graph.objectNode(entry.file);
    if (item === undefined) return { missing: [], suspects: [] };
    graph.linkObject(item);
    const terms = this.collection.vocabulary.termsIn(entry);
    const screening = this.screening(entry.file, terms);
    const candidates = kinds.includes('missing') ? screening?.mayLack() : [];
    // A term that is too rare to speak against is cleared whatever its chance.
    const judged = [...(kinds.includes('doubtful') ? keywordsOf(entry) : [])].filter(
      ([term]) => liftAgainst(this.ranking, item, term, 0) !== undefined,
    );
    const exact = screening ? undefined : this.chances(entry, [...new Map(judged).keys()]);
    const uncleared = judged.flatMap(([term, keyword]) => {
      const chance = exact ? (exact.get(term) ?? 1) : (screening?.chanceOf(term)?.least ?? 0);
      const lift = liftAgainst(this.ranking, item, term, chance);
      return lift === undefined ? [] : [{ term, keyword, chance, lift }];
    });
    return {
      missing: this.missing(entry, item, terms, candidates),
      suspects: uncleared.length > 0 ? this.suspects(entry, item, uncleared) : [],
    };
  }

  private missing(entry: Entry, item: Node, terms: string[], candidates?: string[]): Finding[] {
    const { file } = entry;
    const { vocabulary } = this.collection;
    const mayBeAdded = (term: string) => {
      // A translation that has not been started lacks nothing.
      if (captionIn(entry, languageOfTerm(term)).keywords.length === 0 || !this.isKeyword(term)) return false;
      const sight = this.sight(file, term);
      return sight === undefined || isPlain(sight) || !this.sighting(file, term, sight);
    };
    return missingTerms(this.ranking, item, terms, candidates?.filter(mayBeAdded))
      .filter(({ term }) => mayBeAdded(term))
      .map(({ term, chance, score }) => {
        const sight = this.sight(file, term);
        const isSeen = sight !== undefined && isPlain(sight);
        const keyword = vocabulary.spelling(term);
        const { path, edit } = scopeOf(entry, term);
        return finding({
          kind: 'missing',
          file,
          path,
          term: keyword,
          score,
          reason: `Captions and ${mediumOf(file)}s like this one have “${keyword}”${isSeen ? ', and the word model sees it' : ''}: its chance here is ${percent(chance)}.`,
          evidence: evidenceFor(this.ranking, file, term, EVIDENCE),
          fix: { label: `Add “${keyword}”`, edits: [{ ...edit, add: [keyword] }] },
        });
      });
  }

  chances(entry: Entry, wanted?: string[]): Map<string, number> {
    return chancesOf(this.ranking, entry.file, [...spellingsOf(entry).keys()], wanted);
  }

  /** `uncleared` has each keyword at the least chance that it may have. */
  private suspects(entry: Entry, item: Node, uncleared: Suspect[]): Suspect[] {
    const { ranking } = this;
    const { file } = entry;
    const isBorneOut = plainAmongNeighbours(ranking.graph, item);
    const unseen = uncleared.flatMap((suspect) => {
      const { term } = suspect;
      if (isBorneOut(term)) return [];
      const sight = this.sight(file, term);
      if (sight !== undefined && isPlain(sight)) return [];
      const sighting = this.sighting(file, term, sight);
      if (sighting && !speaksAgainst(sighting)) return [];
      return this.mayBeDoubted(file, { ...suspect, sighting }) ? [{ ...suspect, sighting }] : [];
    });
    if (!this.screen) return unseen;
    const chances = this.chances(
      entry,
      unseen.map(({ term }) => term),
    );
    return unseen.flatMap((suspect) => {
      const chance = chances.get(suspect.term) ?? 1;
      const lift = liftAgainst(ranking, item, suspect.term, chance);
      if (lift === undefined) return [];
      return this.mayBeDoubted(file, { ...suspect, chance, lift }) ? [{ ...suspect, chance, lift }] : [];
    });
  }

  private mayBeDoubted(file: string, { term, chance, lift, sighting }: Suspect): boolean {
    const most = sighting ? doubtByBoth(lift, sighting) : doubtByCollection(lift, chance);
    if (most < LEAST_DOUBT || this.triggersIn(parentOf(file)).has(term)) return false;
    if (sighting || !this.screen) return true;
    const elsewhere = this.roughRecord(term).flatMap((other) => (other.file === file ? [] : other.chance));
    return staysSuspect({ lift, chance }, elsewhere);
  }

  referencesOf(term: string): Entry[] {
    return this.references(term).flatMap((file) => this.collection.entries.get(file) ?? []);
  }

  /** A suspect with no sighting needs its term's track record, which is slow to work out. */
  doubtful(entry: Entry, suspect: Suspect, record?: TrackRecord): Finding[] {
    const { file } = entry;
    const { term, keyword } = suspect;
    const others = record ? [...record].filter(([other]) => other !== file) : this.sightsBeside(file, term);
    others.sort((a, b) => b[1] - a[1]);
    const { score, grounds } = verdictOn(
      suspect,
      others.map(([, each]) => each),
      mediumOf(file),
    );
    if (score < LEAST_DOUBT) return [];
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
        reason: `“${keyword}” does not seem to fit: ${grounds}.`,
        evidence: others.slice(0, EVIDENCE).map(([other]) => other),
        fix: { label: `Remove “${keyword}”`, edits: [{ ...edit, remove }] },
      }),
    ];
  }

  private savedTerms(file: string): string[] {
    const { graph } = this.ranking;
    const item = graph.objectNode(file);
    return item === undefined ? [] : termsOf(graph, item);
  }

  private screening(file: string, terms: string[]): Screening | undefined {
    const item = this.ranking.graph.objectNode(file);
    return item === undefined ? undefined : this.screen?.of(item, terms);
  }

  private sight(file: string, term: string): number | undefined {
    if (!this.ranking.method.meanings?.ofTerm(term)) return undefined;
    const { terms, sights } = this.savedSights(file);
    const sight = sights[terms.indexOf(term)] ?? this.sightOf(file, term);
    return Number.isNaN(sight) ? undefined : sight;
  }

  private sightsBeside(file: string, term: string): [string, number][] {
    return this.referenceSights(term).filter(([other]) => other !== file);
  }

  private sighting(file: string, term: string, sight?: number): Sighting | undefined {
    if (sight === undefined) return undefined;
    const elsewhere = this.sightsBeside(file, term).map(([, each]) => each);
    return sightingOf(sight, elsewhere);
  }
}
