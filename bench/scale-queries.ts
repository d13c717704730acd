import { spread } from '../src/math/index';
import type { Engine } from '../src/protocol/engine';
import type { SearchRound } from '../src/protocol/search';
import type { LargeItem } from './large-set';
import type { Stopwatch } from './stopwatch';

const TURNS = 6;
const PAGES = 3;

/** Some terms, from the commonest to rare ones. */
export async function termsByUse(engine: Engine, count: number): Promise<string[]> {
  const all = await engine.terms();
  return Array.from({ length: count }, (_, turn) => all[Math.floor(all.length ** (turn / count)) - 1].term);
}

/** Asks each of the gallery's, search's and the panel's questions about a few items, and terms from common to rare. */
export async function askEverything(engine: Engine, watch: Stopwatch, items: LargeItem[]): Promise<void> {
  const some = spread(items.filter(({ captioned }) => captioned).slice(2), TURNS);
  const files = some.map(({ file }) => file);
  const terms = await termsByUse(engine, TURNS);
  const all = items.map(({ file }) => file);

  await watch.each('list by name', files, () => engine.list());
  await watch.each('list by date', files, () => engine.list({ sort: 'date' }));
  await watch.each('list by keyword count', files, () => engine.list({ sort: 'keywords' }));
  await watch.each('list by likeness', files, (like) => engine.list({ sort: { like } }));
  await watch.each('list of a directory', files, () => engine.list({ paths: ['roll-0'] }));
  await watch.each('list with a query', terms, (term) => engine.list({ where: `"${term}" -"${terms[1]}"` }));
  await watch.each('group of 50', [...files.keys()], (turn) =>
    engine.group(all.slice(5 * turn, 5 * turn + 50), 10),
  );
  await watch.each('group of all', [...files.keys()], (turn) => engine.group(all.slice(turn), 10));
  await watch.each('next picture', files, async (file) => {
    await Promise.all([engine.thumbnail(file, 1600), engine.focus(file).then(() => engine.suggest(file))]);
  });
  for (const item of some) await searchFrom(engine, watch, item, items);
  await watch.each('search by term', terms, (term) => engine.search({ terms: [term] }, { top: 20 }));

  await watch.each('terms', terms, (term) => engine.terms({ query: term.slice(0, 2), top: 50 }));
  await watch.each('vocabulary', terms, () => engine.vocabulary(''));
  await watch.each('holders', terms, (term) => engine.holders([term], ''));
  await watch.each('related', terms, (term) => engine.related(term, 10));
  await watch.each('examples', terms, (term) => engine.examples(term, 10));
  await watch.each('goesWith', terms, (term) => engine.goesWith({ attribute: 'terms', term }, 'looks'));
  await watch.each('attributes', terms, () => engine.attributes());
  await watch.each('references', terms, (term) => engine.references(term));
  await watch.each('candidates', terms, (term) => engine.candidates(term, { kind: 'lacking', top: 40 }));
  await watch.each('evidence', some, ({ file, keywords }) => engine.evidence(file, keywords[0], 5));
  await watch.each('regionFor', some, ({ file, keywords }) => engine.regionFor(file, keywords[0]));
  await watch.each('auditItem', files, (file) => engine.auditItem(file));
  await watch.each('next', files.slice(0, 2), () => engine.next(20));
}

/** A result is marked right if it has the example's first keyword. */
export async function searchFrom(
  engine: Engine,
  watch: Stopwatch,
  { file, keywords }: LargeItem,
  items: LargeItem[],
) {
  const wanted = new Set(
    items.filter((item) => item.keywords.includes(keywords[0])).map((item) => item.file),
  );
  const rounds: SearchRound[] = [];
  while (rounds.length < PAGES) {
    const page = await watch.time(['search round'], () =>
      engine.search({ like: [file], rounds }, { top: 20 }),
    );
    const found = page.map((result) => result.file);
    rounds.push({
      right: found.filter((each) => wanted.has(each)),
      wrong: found.filter((each) => !wanted.has(each)),
    });
  }
}
