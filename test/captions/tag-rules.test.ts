import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseTagList } from '../../src/captions/tag-lists/read';
import { TagRules } from '../../src/captions/tag-lists/rules';

const rulesOf = (files) =>
  new TagRules(Object.entries(files).map(([path, text]) => ({ path, tags: parseTagList(path, text).tags })));

const TREE = `[WHAT]
\tAnimal
\t\t[by class]
\t\t\tBird
\t\t\t\tHeron
\t\t\t\t\t{Ardea}
\t\t\t\t{Aves}
Places
\tFrance
\t\tParis
People
\tParis
`;

describe('the rules of tag lists', () => {
  it.each([
    ['danbooru.csv', 'a,1,9,\nb,5,8,\n', ['artist', 'meta']],
    ['e621.csv', 'a,1,9,\nb,5,8,\n', ['artist', 'species']],
    ['tags.csv', 'a,7,9,\nb,5,8,\n', ['meta', 'species']],
    ['danbooru_e621_merged.csv', 'a,8,9,\nb,5,8,\n', ['artist', 'meta']],
    ['selected_tags.csv', 'tag_id,name,category,count\n1,a,9,5\n2,b,4,4\n', ['rating', 'character']],
    ['tags.csv', 'tag;category\na;Artist\nb;Garden Birds\n', ['artist', 'Garden Birds']],
    ['tags.csv', 'a,character,9,\nb,mood,8,\n', ['character', 'mood']],
  ])('name the categories of %s: %j', (path, text, names) => {
    const rules = rulesOf({ [path]: text });
    expect(['a', 'b'].map((tag) => rules.categoryOf(tag))).toEqual(names);
  });

  it.each([
    [
      'tags.csv',
      'tag,category,count,aliases,implications\ncat_ears,0,5,,animal_ears\nanimal_ears,0,9,,ears\n',
    ],
    ['mine.csv', 'keyword,parent\r\ncat_ears,animal_ears\r\nanimal_ears,ears\r\n'],
    ['tags.csv', 'cat_ears,0,5,,"animal_ears,ears"\nanimal_ears,0,9,,\nears,0,9,,\n'],
    ['implications.csv', 'cat_ears;animal_ears\nanimal_ears;ears\n'],
    [
      'tag_implications-2026-01-01.csv',
      'id,antecedent_name,consequent_name,status,reason\n1,cat_ears,animal_ears,active,"a\nb"\n2,cat_ears,hat,deleted,\n3,animal_ears,ears,active,\n',
    ],
  ])('take implications from %s: %j', (path, text) => {
    expect(parseTagList(path, text).faults).toEqual([]);
    expect(rulesOf({ [path]: text }).implied('(Cat Ears:1.2)')).toEqual(['animal_ears', 'ears']);
  });

  it('take no translation for an implication', () => {
    const text = 'cat,0,5,,Katze\ndog,0,4,,Hund\n';
    expect(parseTagList('tags.csv', text).faults).toEqual([]);
    expect(rulesOf({ 'tags.csv': text }).implied('cat')).toEqual([]);
  });

  it('follow aliases across lists, but never on a guess', () => {
    const rules = rulesOf({
      'danbooru.csv':
        'grey_hair,0,9,"gray_hair,silver,white_hair"\nwhite_hair,0,8,silver\nashen,0,0,\ninvalid_tag,0,1,2d\n',
      'tag_aliases.csv':
        'antecedent_name,consequent_name,status\nashen,gray_hair,active\nsmoky,grey_hair,pending\n',
    });
    const keywords = ['Gray Hair', 'ashen', 'silver', 'white_hair', 'smoky', '2d'];
    expect(keywords.map((keyword) => rules.canonical(keyword) ?? '')).toEqual([
      'grey_hair',
      'grey_hair',
      '',
      '',
      '',
      '',
    ]);
  });

  it.each([TREE, TREE.replaceAll('\t', '  ').replaceAll('\n', '\r\n')])('are read from a tree', (text) => {
    const rules = rulesOf({ 'keywords.txt': text });
    expect(['ardea', 'aves'].map((alias) => rules.canonical(alias))).toEqual(['Heron', 'Bird']);
    for (const heron of ['heron', 'Animal|Bird|Heron', 'WHAT|Animal|by class|Bird|Heron'])
      expect([rules.categoryOf(heron), rules.implied(heron)]).toEqual(['WHAT', ['Bird', 'Animal']]);
    expect([rules.categoryOf('Paris'), rules.implied('Paris')]).toEqual([undefined, []]);
    expect(rules.implied('Places|France|Paris')).toEqual(['France', 'Places']);
    expect(rules.categoryOf('People|Paris')).toBe('People');
  });

  it.each([
    [
      'tags.csv',
      'sky,0,9,\n\nsea,0,8,"a,b\n,0,7,\nsun,0,many,\nfog,0,5,a,b\nrain,0,4,"wet,damp"\n',
      [3, 4, 5, 6],
    ],
    ['aliases.csv', 'wet,rain\nsea\ndamp,rain\n', [2]],
    ['keywords.txt', '{lost}\nsky\n\t\t\tsun\n\t{open\nrain\n\t{wet}\nfog\n', [1, 3, 4]],
  ])('name the broken lines of %s, and keep the rest', (path, text, lines) => {
    expect(parseTagList(path, text).faults.map((fault) => Number(/^Line (\d+)/.exec(fault)[1]))).toEqual(
      lines,
    );
    expect(rulesOf({ [path]: text }).canonical('wet')).toBe('rain');
  });

  it('imply just what can be reached without a step inside a cycle, and report each cycle', () => {
    const name = fc.constantFrom(...'abcdefg');
    fc.assert(
      fc.property(fc.array(fc.tuple(name, name), { minLength: 1, maxLength: 12 }), (pairs) => {
        const reached = (start, edges) => {
          const found = new Set([start]);
          for (const each of found) for (const [from, to] of edges) if (from === each) found.add(to);
          return found;
        };
        const inCycle = pairs.filter(([from, to]) => from !== to && reached(to, pairs).has(from));
        const rules = rulesOf({ 'implications.csv': pairs.map((pair) => pair.join()).join('\n') });
        expect(new Set(rules.cycles.flatMap(({ tags }) => tags))).toEqual(new Set(inCycle.flat()));
        const open = pairs.filter((pair) => !inCycle.includes(pair));
        for (const tag of 'abcdefg')
          expect(new Set([tag, ...rules.implied(tag)])).toEqual(reached(tag, open));

        const aliases = rulesOf({ 'aliases.csv': pairs.map((pair) => pair.join()).join('\n') });
        for (const [alias] of inCycle) expect(aliases.canonical(alias)).toBeUndefined();
        for (const alias of 'abcdefg')
          expect(aliases.canonical(aliases.canonical(alias) ?? '')).toBeUndefined();
      }),
    );
  });

  it('give back the parents of any tree', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(4), { minLength: 1 }), fc.constantFrom('\t', '    '), (wishes, step) => {
        let trail = [];
        const paths = wishes.map((depth, at) => (trail = [...trail.slice(0, depth), `word${at}`]));
        const rules = rulesOf({
          'keywords.txt': paths.map((path) => step.repeat(path.length - 1) + path.at(-1)).join('\n'),
        });
        for (const path of paths) expect(rules.implied(path.at(-1))).toEqual(path.slice(0, -1).reverse());
      }),
    );
  });

  it('read any text without failing', () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab_,;"\n\r\t{}[]| 01'), maxLength: 80 });
    fc.assert(
      fc.property(fc.constantFrom('tags.csv', 'aliases.csv', 'keywords.txt'), text, (path, content) => {
        const tags = parseTagList(path, content)?.tags ?? [];
        const rules = new TagRules([{ path, tags }]);
        for (const { tag } of tags) expect(rules.knows(tag)).toBe(true);
      }),
    );
  });
});
