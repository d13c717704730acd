import { byLanguage, languageNamed, languageOfTerm, withoutLanguage } from '../../captions/language';
import { SENSES } from '../../collection/feature-config';
import type { Node } from '../../graph/index';
import type { Across, AttributeSummary, Value } from '../../protocol/across';
import { goesWith, named } from '../../suggest/across/index';
import type { CollectionIndex } from '../collection-index';
import type { QueryContext } from '../query-context';
import { indexNow } from './item-queries';
import { neverSuggestedAt } from './never-suggest';
import {
  findWord,
  indexesAt,
  inLanguage,
  itemsByLanguage,
  languageOfPath,
  shownWord,
  wordAt,
} from './term-lookup';

/** An attribute of the graph or, with a language, its tokens in that language. */
interface AttributeChoice {
  attribute: string;
  language?: string;
}

interface WalkStart extends AttributeChoice {
  index: CollectionIndex;
  values: Node[];
  language: string;
  /** The item whose values they are. */
  item?: Node;
}

const isWords = (attribute: string) => attribute === 'terms' || attribute === 'text';

export function acrossQueries(context: QueryContext): Across {
  async function attributes(within?: string): Promise<AttributeSummary[]> {
    const all = new Map<string, AttributeSummary>();
    for (const summary of indexesAt(context, within).flatMap(attributesOf))
      all.set(summary.name, { ...summary, items: summary.items + (all.get(summary.name)?.items ?? 0) });
    return [...all.values()];
  }

  return {
    attributes,

    async goesWith(value, target, { top, within } = {}) {
      const path = 'file' in value ? (within ?? value.file) : within;
      const item = 'file' in value ? context.collections.named(value.file) : undefined;
      if (item) await indexNow(context, item);
      const known = (await attributes(item?.file ?? within)).map(({ name }) => name);
      const from = { ...value, attribute: nameAmong(known, value.attribute) };
      const to = nameAmong(known, target);
      const start = item ? startAtItem(context, item.file, from, path) : startAtWord(context, from, path);
      const { index, values } = start;
      const { graph } = index.collection;
      const { attribute, language } = targetOf(start, from.attribute, to);

      if (language === undefined) {
        const accept = (other: Node) => graph.ownerOf(other) !== start.item;
        return filesOnce(index, values, attribute, accept, top);
      }
      const spoken = inLanguage(index, language);
      const banned =
        item && attribute === 'terms' ? neverSuggestedAt(context.preferences, item.file) : undefined;
      const spelling = (token: Node) => withoutLanguage(graph.label(token));
      return goesWith(graph, values, attribute, {
        top,
        accept: (token) => spoken(token) && !banned?.(spelling(token)),
        spelling: language === start.language ? undefined : spelling,
      }).map(({ node, score }) => ({ ...shownWord(index, node), score }));
    },
  };
}

function attributesOf(index: CollectionIndex): AttributeSummary[] {
  const { graph } = index.collection;
  const summary = (name: string, kind: AttributeSummary['kind'], items = graph.holders(name)) =>
    items > 0 ? [{ name, kind, items }] : [];
  return [
    ...summary('terms', 'terms'),
    ...[...itemsByLanguage(index)]
      .sort(([a, m], [b, n]) => n - m || byLanguage(a, b))
      .flatMap(([language, items]) => summary(language, 'language', items)),
    ...summary('text', 'text'),
    ...SENSES.flatMap((sense) => summary(sense, 'sense')),
  ];
}

/** `terms` is always there to be asked about, as a word of a text can be asked about as a term. */
function nameAmong(known: string[], typed: string): string {
  const name = languageNamed(typed) ?? typed;
  if (name === 'terms' || known.includes(name)) return name;
  const choice = known.length > 0 ? ` There are: ${known.join(', ')}.` : '';
  throw new Error(`No item has the attribute "${typed}".${choice}`);
}

function startAtWord(context: QueryContext, from: Value, within?: string): WalkStart {
  const { attribute } = from;
  if (!('term' in from) || !(isWords(attribute) || languageNamed(attribute)))
    throw new Error(`A value of "${attribute}" is named by the file that has it.`);
  const indexes = indexesAt(context, within);
  const word = isWords(attribute)
    ? wordAt(context, from.term, within, attribute === 'text' ? ['text'] : undefined)
    : (findWord(indexes, from.term, 'terms', attribute) ?? findWord(indexes, from.term, 'text', attribute));
  if (!word) throw new Error(`No item has "${from.term}" in its attribute "${attribute}".`);
  return { ...word, values: [word.node] };
}

/** An item may lack the attribute, as a silent clip lacks sound: nothing goes with that. */
function startAtItem(context: QueryContext, file: string, { attribute }: Value, within?: string): WalkStart {
  const index = context.collections.at(file);
  const { graph } = index.collection;
  const item = graph.objectNode(file);
  const valuesOf = (name: string) => (item === undefined ? [] : graph.valuesOf(item, name));
  if (item !== undefined) graph.linkObject(item);
  if (!languageNamed(attribute)) {
    const language = languageOfPath(context, within) ?? languageOfPath(context, file) ?? '';
    return { index, item, attribute, language, values: valuesOf(attribute) };
  }
  const [terms, text] = ['terms', 'text'].map((name) => valuesOf(name).filter(inLanguage(index, attribute)));
  const own = terms.length > 0 ? { attribute: 'terms', values: terms } : { attribute: 'text', values: text };
  return { index, item, language: attribute, ...own };
}

/**
 * A language's words are its terms, except for a word of a text or where it has no terms. `terms` and `text`
 * keep to the language asked in, unless that was asked for by name and other files name none.
 */
function targetOf({ index, attribute, language }: WalkStart, from: string, to: string): AttributeChoice {
  const { graph } = index.collection;
  const has = (name: string, wanted: string) => {
    for (const token of graph.tokens(name)) if (languageOfTerm(graph.label(token)) === wanted) return true;
    return false;
  };
  if (isWords(to)) {
    const unnamed = (from === language || !has(to, language)) && has(to, '');
    return { attribute: to, language: unnamed ? '' : language };
  }
  if (!languageNamed(to)) return { attribute: to };
  const [first, second] = attribute === 'text' ? ['text', 'terms'] : ['terms', 'text'];
  return { attribute: has(first, to) ? first : second, language: to };
}

/** With the paper's regions a picture has many values, of which its best one counts. */
function filesOnce(
  index: CollectionIndex,
  values: Node[],
  sense: string,
  accept: (value: Node) => boolean,
  top = 10,
) {
  const { graph, config } = index.collection;
  const found = goesWith(graph, values, sense, { top: config.regional ? Infinity : top, accept });
  const seen = new Set<Node>();
  return found
    .filter(({ node }) => !seen.has(graph.ownerOf(node)) && seen.add(graph.ownerOf(node)))
    .slice(0, top)
    .map((value) => named(graph, value));
}
