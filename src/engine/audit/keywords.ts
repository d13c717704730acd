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
  lookAlikesWith,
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

interface JudgedKeyword {
  term: string;
  keyword: string;
}

/** A keyword that no witness sees plainly, and that each speaks against. The word model may be none. */
export interface Suspect extends JudgedKeyword {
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
  private readonly screeningOf = memoised((entry: Entry): Screening | undefined => {
    const item = this.ranking.graph.objectNode(entry.file);
    return item === undefined ? undefined : this.screen?.of(item, this.collection.vocabulary.termsIn(entry));
  });
  /** The screen's stand-in for a term's track record. */
  readonly roughRecordOf = memoised(
    (term: string): TrackRecord =>
      new Map(
        this.referencesOf(term).map((entry) => [
          entry.file,
          this.screeningOf(entry)?.chanceOf(term)?.likely ?? 1,
        ]),
      ),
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

  /**
   * The cheap questions come first, and spare most captions the ranker. `mayRank` is asked for those that the screen
   * does not clear, and where it says no, the screen's estimates stand.
   */
  examine(
    entry: Entry,
    kinds: readonly FindingKind[],
    mayRank = () => true,
  ): { missing: Finding[]; suspects: Suspect[] } {
    const { ranking } = this;
    const { file } = entry;
    const item = ranking.graph.objectNode(file);
    if (item === undefined) return { missing: [], suspects: [] };
    ranking.graph.linkObject(item);
    const terms = this.collection.vocabulary.termsIn(entry);
    // A term that is too rare to speak against is cleared whatever its chance.
    const judged = [...(kinds.includes('doubtful') ? keywordsOf(entry) : [])].flatMap(([term, keyword]) =>
      liftAgainst(ranking, item, term, 0) === undefined ? [] : { term, keyword },
    );
    const byRanker = (keywords: JudgedKeyword[]) => {
      const chances = this.chances(
        entry,
        keywords.map(({ term }) => term),
      );
      return this.spokenAgainst(item, keywords, (term) => chances.get(term) ?? 1);
    };

    const screening = this.screen && this.screeningOf(entry);
    if (!screening) {
      const chances = kinds.includes('missing') ? ranking.scores(file, terms) : [];
      return {
        missing: this.missing(entry, ranking.terms, chances, (term) =>
          evidenceFor(ranking, file, term, EVIDENCE),
        ),
        suspects: this.unseen(file, item, byRanker(judged)),
      };
    }

    const byScreen = (keywords: JudgedKeyword[], bound: 'least' | 'likely') =>
      this.spokenAgainst(item, keywords, (term) => screening.chanceOf(term)?.[bound] ?? 0);
    const suspects = this.unseen(file, item, byScreen(judged, 'least'));
    const lacked = (kinds.includes('missing') ? screening.mayLack : []).filter(({ term }) =>
      this.mayBeAdded(entry, term),
    );
    if (suspects.length + lacked.length === 0) return { missing: [], suspects: [] };
    const isRanked = mayRank();
    const candidates = lacked.map(({ term }) => term);
    const chances =
      isRanked && lacked.length > 0
        ? ranking.chances(item, terms, candidates)
        : lacked.map(({ likely }) => likely);
    return {
      missing: this.missing(entry, candidates, chances, (term) =>
        isRanked
          ? evidenceFor(ranking, file, term, EVIDENCE)
          : lookAlikesWith(ranking.graph, item, term).slice(0, EVIDENCE),
      ),
      suspects: (isRanked ? byRanker(suspects) : byScreen(suspects, 'likely')).filter((suspect) =>
        this.mayBeDoubted(file, suspect),
      ),
    };
  }

  private mayBeAdded(entry: Entry, term: string): boolean {
    // A translation that has not been started lacks nothing.
    if (captionIn(entry, languageOfTerm(term)).keywords.length === 0 || !this.isKeyword(term)) return false;
    const sight = this.sight(entry.file, term);
    return sight === undefined || isPlain(sight) || !this.sighting(entry.file, term, sight);
  }

  private missing(
    entry: Entry,
    candidates: string[],
    chances: ArrayLike<number>,
    evidenceOf: (term: string) => string[],
  ): Finding[] {
    const { file } = entry;
    return missingTerms(candidates, chances)
      .filter(({ term }) => this.mayBeAdded(entry, term))
      .map(({ term, chance, score }) => {
        const sight = this.sight(file, term);
        const isSeen = sight !== undefined && isPlain(sight);
        const keyword = this.collection.vocabulary.spelling(term);
        const { path, edit } = scopeOf(entry, term);
        return finding({
          kind: 'missing',
          file,
          path,
          term: keyword,
          score,
          reason: `Captions and ${mediumOf(file)}s like this one have “${keyword}”${isSeen ? ', and the word model sees it' : ''}: its chance here is ${percent(chance)}.`,
          evidence: evidenceOf(term),
          fix: { label: `Add “${keyword}”`, edits: [{ ...edit, add: [keyword] }] },
        });
      });
  }

  chances(entry: Entry, wanted?: string[]): Map<string, number> {
    return chancesOf(this.ranking, entry.file, [...spellingsOf(entry).keys()], wanted);
  }

  /** The keywords that the collection speaks against, at these chances. */
  private spokenAgainst(
    item: Node,
    keywords: JudgedKeyword[],
    chanceOf: (term: string) => number,
  ): Suspect[] {
    return keywords.flatMap((keyword) => {
      const chance = chanceOf(keyword.term);
      const lift = liftAgainst(this.ranking, item, keyword.term, chance);
      return lift === undefined ? [] : { ...keyword, chance, lift };
    });
  }

  /** Drops the suspects that a witness sees, or that cannot come to a doubt. */
  private unseen(file: string, item: Node, suspects: Suspect[]): Suspect[] {
    if (suspects.length === 0) return [];
    const isBorneOut = plainAmongNeighbours(this.ranking.graph, item);
    return suspects.flatMap((suspect) => {
      const { term } = suspect;
      if (isBorneOut(term)) return [];
      const sight = this.sight(file, term);
      if (sight !== undefined && isPlain(sight)) return [];
      const sighting = this.sighting(file, term, sight);
      if (sighting && !speaksAgainst(sighting)) return [];
      return this.mayBeDoubted(file, { ...suspect, sighting }) ? { ...suspect, sighting } : [];
    });
  }

  private mayBeDoubted(file: string, { term, chance, lift, sighting }: Suspect): boolean {
    const most = sighting ? doubtByBoth(lift, sighting) : doubtByCollection(lift, chance);
    if (most < LEAST_DOUBT || this.triggersIn(parentOf(file)).has(term)) return false;
    if (sighting || !this.screen) return true;
    const elsewhere = [...this.roughRecordOf(term)].flatMap(([other, each]) => (other === file ? [] : each));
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

  private sight(file: string, term: string): number | undefined {
    if (!this.ranking.method.meanings?.ofTerm(term)) return undefined;
    // Without a screen, few pictures are asked about twice.
    if (!this.screen) return this.sightOf(file, term);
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
