import { withoutLanguage } from '../../captions/language';
import type { Node } from '../../graph/index';
import type { ItemGraph } from '../item-graph';
import { ItemWalks, type PartShares } from './item-walks';
import type { Neighbourhood } from './learned-links';
import type { Method } from './method';
import { ShareTable } from './share-table';
import type { TermList } from './term-list';
import { translationClues } from './translation-clues';

/** What the graph says of each term for one item. It holds until the finder is asked again. */
export interface Clues {
  /** Whether any keyword given is one that other captions have. */
  begun: boolean;
  /** Whether a walk reached the term at a place. The clues of any other depend on its frequency alone. */
  reaches(place: number): boolean;
  /** The numbers that a `Fit` weighs, for a term that this share of the other captions has. */
  of(place: number, frequency: number): number[];
}

const WALKS = { senses: 0, folder: 1, words: 2, text: 3, beside: 4, joint: 5 };

const TYPICAL_FREQUENCY = 0.05;

const log = (share: number, floor: number) => Math.log(Math.max(0, share) + floor);

/** How much likelier a walk makes a term than its frequency does. */
const lift = (share: number, { rest }: PartShares, frequency: number) =>
  share === 0 && rest === 1
    ? 0
    : Math.log((Math.max(0, share + rest * frequency) + 0.01) / (frequency + 0.01));

const spells = (words: Set<string>, term: string) =>
  words.has(term) || (term.includes(' ') && term.split(' ').every((word) => words.has(word)));

/** Gathers clues from the senses, the keywords given, the file's name and its text. An item's own caption is hidden. */
export class ClueFinder {
  private readonly walks: ItemWalks;
  private table?: ShareTable;

  constructor(
    private readonly graph: ItemGraph,
    private readonly method: Method,
    private readonly list: TermList,
  ) {
    this.walks = new ItemWalks(graph, method, list);
  }

  neighbourhood(item: Node): Neighbourhood {
    return this.walks.standingOf(item);
  }

  clues(item: Node, keywords: string[]): Clues {
    const { graph, list, walks } = this;
    const { without } = this.method;
    const { bySenses, folder, words, name, text, said, named } = walks.standingOf(item);
    const given = (without.includes('typed keywords') ? [] : keywords)
      .map((keyword) => ({ keyword, company: walks.companions.of('terms', keyword, item) }))
      .filter(({ company }) => company.items > 0);

    this.table ??= new ShareTable(list.terms.length, Object.keys(WALKS).length);
    const { table } = this;
    const enter = (walk: number, part: PartShares) => {
      for (const { shares, weight } of part.walks) table.add(walk, shares, weight);
    };
    table.clear();
    enter(WALKS.senses, bySenses);
    enter(WALKS.folder, folder);
    enter(WALKS.words, words);
    enter(WALKS.text, text);
    for (const place of named) table.reach(place);
    for (const { company } of given) table.add(WALKS.beside, company, 1 / given.length);
    const known = given.map(({ keyword }) => keyword);
    if (known.length > 0) table.add(WALKS.joint, walks.joint(item, known));

    const translating = translationClues(graph, list, given);
    const byFrequency = Number(!without.includes('frequency'));
    const isAmong = (some: Set<string>, place: number) =>
      some.size > 0 && table.has(place) && spells(some, withoutLanguage(list.terms[place]));
    const of = (place: number, frequency: number) => {
      const seen = Math.min(1, table.get(place, WALKS.senses) + bySenses.rest * frequency);
      const unseen = 1 - Math.max(0, seen);
      const along = table.get(place, WALKS.beside);
      const translation = translating(place, frequency);
      return [
        1,
        seen,
        log(seen, 0.02),
        -log(1 - seen, 0.05),
        // Frequency decides only where the senses say little: a rare term on a look-alike is a good bet.
        byFrequency * Math.log(frequency / TYPICAL_FREQUENCY) * unseen * unseen * unseen * unseen,
        lift(table.get(place, WALKS.folder), folder, frequency),
        lift(table.get(place, WALKS.words), words, frequency),
        isAmong(name, place) ? 1 : 0,
        lift(table.get(place, WALKS.text), text, frequency),
        isAmong(said, place) ? 1 : 0,
        along,
        log(along, 0.01),
        log(table.get(place, WALKS.joint), 0.005),
        translation[0],
        translation[1],
        translation[2],
      ];
    };
    return { begun: given.length > 0, reaches: (place) => table.has(place), of };
  }
}
