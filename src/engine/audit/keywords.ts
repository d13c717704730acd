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
  sightOf,
  speaksAgainst,
} from '../../suggest/audit/keywords';
import { evidenceFor } from '../../suggest/evidence';
import { sigmoid } from '../../suggest/ranking/logistic';
import type { Ranking } from '../../suggest/ranking/ranking';
import { captionFileOf, finding } from './finding';

const EVIDENCE = 3;
const CAPTIONS_FOR_TRIGGER = 200;

/** A term's chance on each of its reference items. */
export type TrackRecord = Map<string, number>;

/** A keyword that no witness sees plainly, and that each speaks against. The word model may be none. */
interface Suspect {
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

/** Finds missing and doubtful keywords, in one state of a collection. */
export class KeywordAudit {
  private readonly references = memoised((term: string) => {
    const { graph } = this.ranking;
    return referenceItemsOf(graph, term).map((item) => graph.label(item));
  });
  /** All of a picture's terms are looked for at once, since the first costs more than the rest together. */
  private readonly sights = memoised(
    (entry: Entry) =>
      new Map([...spellingsOf(entry).keys()].map((term) => [term, sightOf(this.ranking, entry.file, term)])),
  );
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
      .flatMap(({ term, chance, score }) => {
        const sight = sightOf(this.ranking, file, term);
        const isSeen = sight !== undefined && isPlain(sight);
        if (!isSeen && this.sighting(file, term, sight)) return [];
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

  /** The cheap questions come first, and spare most captions the ranker. */
  suspects(entry: Entry): Suspect[] {
    const { ranking } = this;
    const { file } = entry;
    const item = ranking.graph.objectNode(file);
    if (item === undefined) return [];
    ranking.graph.linkObject(item);
    const isBorneOut = plainAmongNeighbours(ranking.graph, item);
    const unseen = [...keywordsOf(entry)].flatMap(([term, keyword]) => {
      if (isBorneOut(term)) return [];
      const sight = sightOf(ranking, file, term);
      if (sight !== undefined && isPlain(sight)) return [];
      const sighting = this.sighting(file, term, sight);
      return sighting && !speaksAgainst(sighting) ? [] : [{ term, keyword, sighting }];
    });
    const chances = this.chances(
      entry,
      unseen.map(({ term }) => term),
    );
    return unseen.flatMap(({ term, keyword, sighting }) => {
      const chance = chances.get(term) ?? 1;
      const lift = liftAgainst(ranking, item, term, chance);
      if (lift === undefined) return [];
      const most = sighting ? doubtByBoth(lift, sighting) : doubtByCollection(lift, chance);
      const isSpared = most < LEAST_DOUBT || this.triggersIn(parentOf(file)).has(term);
      return isSpared ? [] : [{ term, keyword, chance, lift, sighting }];
    });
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

  private sightsBeside(file: string, term: string): [string, number][] {
    return this.referencesOf(term).flatMap((other): [string, number][] => {
      const sight = other.file === file ? undefined : this.sights(other).get(term);
      return sight === undefined ? [] : [[other.file, sight]];
    });
  }

  private sighting(file: string, term: string, sight?: number): Sighting | undefined {
    if (sight === undefined) return undefined;
    const elsewhere = this.sightsBeside(file, term).map(([, each]) => each);
    return sightingOf(sight, elsewhere);
  }

  private isKeyword(term: string): boolean {
    const references = this.referencesOf(term);
    return references.filter((entry) => keywordsOf(entry).has(term)).length >= references.length / 2;
  }
}
