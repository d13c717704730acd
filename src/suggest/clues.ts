import { bareTerm, languageOfTerm, qualified } from '../captions/language';
import { dot, type Node } from '../graph/index';
import { linksByText } from './by-text';
import { Companions } from './companions';
import { type ItemGraph, type Seeds, spread, vote, withoutCaption } from './item-graph';
import { learnLinks, type Neighbourhood, shares } from './learned-links';
import type { Method } from './method';
import { sensesOf } from './senses';
import { TranslationClues } from './translation-clues';
import { Views } from './views';

type Shares = Map<string, number>;

/** What the graph says of each term for one item. */
export interface Clues {
  /** Whether any keyword given is one that other captions have. */
  begun: boolean;
  /** The terms that a walk reached. The clues of any other depend on its frequency alone. */
  reached: Set<string>;
  /** The numbers that a `Fit` weighs, for a term that this share of the other captions has. */
  of(term: string, frequency: number): number[];
}

/** What does not change while the user types. */
interface Standing extends Neighbourhood {
  item: Node;
  picture: Shares;
  /** The share of the picture's links that leads nowhere, and is left to frequency. */
  unexplained: number;
  folder: PartShares;
  words: PartShares;
  name: Set<string>;
  text: PartShares;
  /** The words of its text. */
  said: Set<string>;
  /** The terms that are words of its name or text. */
  named: string[];
}

/** Shares that account for only a part of the whole; frequency stands for the rest. */
interface PartShares {
  shares: Shares;
  rest: number;
}

/** The joint walk starts from this many items, which agree best with both the picture and the keywords. */
const JOINT_ITEMS = 40;
const JOINT_TERMS = 3;
/** Chosen on Corel5k's training items and the demo's. */
const JOINT_BY_COSINE = 5;
const JOINT_BY_KEYWORD = 0.8;

const TYPICAL_FREQUENCY = 0.05;

const log = (share: number, floor: number) => Math.log(Math.max(0, share) + floor);

const spells = (words: Set<string>, term: string) =>
  words.has(term) || (term.includes(' ') && term.split(' ').every((word) => words.has(word)));

const restOf = (links: Seeds) => 1 - links.reduce((sum, [, weight]) => sum + weight, 0);

/** Gathers clues from the senses, the keywords given, the file's name and its text. An item's own caption is hidden. */
export class ClueFinder {
  /** By their senses. An item is compared with others by the senses that it has itself. */
  private readonly views = new Map<string, Views>();
  private readonly companions: Companions;
  private languages?: Set<string>;
  private readonly translations: TranslationClues;
  private standing?: Standing;

  constructor(
    private readonly graph: ItemGraph,
    private readonly method: Method,
  ) {
    this.companions = new Companions(graph);
    this.translations = new TranslationClues(graph, this.companions);
  }

  neighbourhood(item: Node): Neighbourhood {
    return this.standingOf(item);
  }

  clues(item: Node, keywords: string[]): Clues {
    const { without } = this.method;
    const { picture, unexplained, folder, words, name, text, said, named } = this.standingOf(item);
    const beside: Shares = new Map();
    const given = (without.includes('typed keywords') ? [] : keywords).filter(
      (term) => this.companions.add(beside, this.companions.of('terms', term), item, () => 1) > 0,
    );
    const joint = given.length > 0 ? this.jointWalk(item, given) : new Map<string, number>();
    const translating = this.translations.given(item, given);
    const reached = new Set(named);
    const isAmong = (some: Set<string>, term: string) => reached.has(term) && spells(some, bareTerm(term));
    for (const walk of [picture, beside, joint, folder.shares, words.shares, text.shares])
      for (const term of walk.keys()) reached.add(term);

    const lift = ({ shares, rest }: PartShares, term: string, frequency: number) =>
      log((shares.get(term) ?? 0) + rest * frequency, 0.01) - log(frequency, 0.01);
    const of = (term: string, frequency: number) => {
      const seen = Math.min(1, (picture.get(term) ?? 0) + unexplained * frequency);
      const along = (beside.get(term) ?? 0) / (given.length || 1);
      return [
        1,
        seen,
        log(seen, 0.02),
        -log(1 - seen, 0.05),
        // Frequency decides only where the picture says little: a rare term on a look-alike is a good bet.
        without.includes('frequency')
          ? 0
          : Math.log(frequency / TYPICAL_FREQUENCY) * (1 - Math.max(0, seen)) ** 4,
        lift(folder, term, frequency),
        lift(words, term, frequency),
        Number(isAmong(name, term)),
        lift(text, term, frequency),
        Number(isAmong(said, term)),
        along,
        log(along, 0.01),
        log(joint.get(term) ?? 0, 0.005),
        ...translating(term, frequency),
      ];
    };
    return { begun: given.length > 0, reached, of };
  }

  private standingOf(item: Node): Standing {
    if (this.standing?.item === item) return this.standing;
    const { graph, method } = this;
    graph.linkObject(item);
    const { cosines, links } = learnLinks(graph, this.viewsFor(item), method, item);
    const byText = linksByText(graph, item);
    const tokens = (attribute: string) =>
      method.without.includes('names')
        ? []
        : graph.valuesOf(item, attribute).map((token) => graph.label(token));
    const [name, said] = [tokens('words'), graph.valuesOf(item, 'text').map((word) => graph.label(word))];
    this.standing = {
      item,
      cosines,
      links,
      picture: this.walk(item, links),
      unexplained: restOf(links),
      folder: this.through('folder', tokens('folder'), item),
      words: this.through('words', tokens('words'), item),
      name: new Set(name),
      text: { shares: byText.length > 0 ? this.walk(item, byText) : new Map(), rest: restOf(byText) },
      said: new Set(said),
      named: this.termsAmong([...name, ...said]),
    };
    return this.standing;
  }

  private termsAmong(words: string[]): string[] {
    const { graph } = this;
    this.languages ??= new Set(
      Array.from(graph.tokens('terms'), (term) => languageOfTerm(graph.label(term))),
    );
    return [...this.languages]
      .flatMap((language) => words.map((word) => qualified(word, language)))
      .filter((term) => graph.tokenNode('terms', term) !== undefined);
  }

  private viewsFor(item: Node): Views {
    const { graph, method } = this;
    const senses = sensesOf(graph, item);
    const views =
      this.views.get(senses.join()) ?? new Views(graph, senses, method.spreads, method.fit.kernel);
    this.views.set(senses.join(), views);
    return views;
  }

  private walk(item: Node, seeds: Seeds): Shares {
    return withoutCaption(this.graph, item, () => vote(this.graph, seeds, this.method.restart));
  }

  /** A token that every caption's item has, such as the one folder of a flat set, says nothing. */
  private through(attribute: string, tokens: string[], item: Node): PartShares {
    const { graph, companions } = this;
    const total = new Map<string, number>();
    const size = graph.holders(attribute);
    let weight = 0;
    for (const token of tokens) {
      if (graph.count(graph.tokenNode(attribute, token) ?? item) === size) continue;
      weight += companions.add(total, companions.of(attribute, token), item, (items) => items / (items + 1));
    }
    const scale = Math.max(1, weight);
    return {
      shares: new Map([...total].map(([term, share]) => [term, share / scale])),
      rest: 1 - weight / scale,
    };
  }

  private jointWalk(item: Node, given: string[]): Shares {
    const { graph } = this;
    const views = this.viewsFor(item);
    const rarity = new Map<Node, number>();
    for (const term of given) {
      const node = graph.tokenNode('terms', term);
      if (node !== undefined) rarity.set(node, Math.log((graph.holders('terms') + 1) / graph.count(node)));
    }
    const cosines = new Map(this.standingOf(item).cosines);
    const rarest = [...rarity].sort((a, b) => b[1] - a[1]).slice(0, JOINT_TERMS);
    for (const [node] of rarest) {
      for (const other of spread([...this.companions.of('terms', graph.label(node)).items], JOINT_ITEMS)) {
        if (other === item || cosines.has(other)) continue;
        cosines.set(other, dot(views.of(item), views.of(other)));
      }
    }
    const agreeing = [...cosines]
      .map(([other, cosine]) => {
        const shared = graph.valuesOf(other, 'terms').reduce((sum, term) => sum + (rarity.get(term) ?? 0), 0);
        return {
          other,
          score: JOINT_BY_COSINE * cosine + (JOINT_BY_KEYWORD * shared) / Math.sqrt(given.length),
        };
      })
      .sort((a, b) => b.score - a.score)
      .slice(0, JOINT_ITEMS);
    const weights = shares(agreeing.map(({ score }) => Math.exp(score - agreeing[0].score)));
    return this.walk(
      item,
      agreeing.map(({ other }, i) => [other, weights[i]]),
    );
  }
}
