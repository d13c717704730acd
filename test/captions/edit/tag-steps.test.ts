import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { changes, editCaption, parseCaption, styleOf, termOf } from '../../../src/captions/index';
import { TagRules } from '../../../src/captions/tag-lists/rules';

const tag = (name: string, category: string, aliases: string[] = [], implies?: string[]) => ({
  tag: name,
  category,
  aliases,
  implies,
});
const tags = [
  tag('1girl', 'general'),
  tag('smile', 'general', ['smiling']),
  tag('long_hair', 'general'),
  tag('grey_hair', 'general', ['gray_hair', 'silver_hair']),
  tag('blue_sky', 'general', ['bluesky'], ['sky']),
  tag('sky', 'general', [], ['outdoors']),
  tag('outdoors', 'general'),
  tag('cat_ears', 'general', ['nekomimi'], ['animal_ears']),
  tag('animal_ears', 'general', ['kemonomimi']),
  tag('^_^', 'general', ['happy_eyes']),
  tag('mira_(tidewater)', 'character', ['mira'], ['tidewater']),
  tag('tidewater', 'copyright'),
  tag('ink_(medium)', 'meta'),
  tag('highres', 'meta', ['hires']),
  tag('ann_oak', 'artist'),
];
const rules = new TagRules([{ path: 'tags.csv', tags }]);
const withLists = (edit, habits = {}) => ({ ...edit, lists: { rules, habits } });
const edited = (text, edit, habits?) => editCaption(text, [withLists(edit, habits)], styleOf([]));

it.each([
  ['long hair, gray hair\r\n', 'long hair, grey hair\r\n'],
  ['long_hair,gray_hair', 'long_hair,grey_hair'],
  ['my_style, long hair, nekomimi', 'my_style, long hair, cat ears'],
  ['smile, (gray hair:1.2)', 'smile, (grey hair:1.2)'],
  ['ink \\(medium\\), mira', 'ink \\(medium\\), mira \\(tidewater\\)'],
  ['ink (medium), (mira:0.9)', 'ink (medium), (mira (tidewater):0.9)'],
  ['long hair, happy eyes', 'long hair, ^_^'],
  ['Long Hair, Gray Hair, Smile', 'Long Hair, Grey Hair, Smile'],
  ['gray hair, smile, Grey_Hair', 'Grey_Hair, smile'],
  ['grey hair, smile, (silver hair:1.3), gray hair', '(grey hair:1.3), smile'],
  ['1girl long_hair nekomimi blue_sky smile', '1girl long_hair cat_ears blue_sky smile'],
  ['ohwx ||| gray hair ;;; smiling, BREAK, hires', 'ohwx ||| grey hair ;;; smile, BREAK, highres'],
  ['smiling. She has gray hair and is smiling.', 'smile. She has gray hair and is smiling.'],
])('the aliases of %j are replaced: %j', (before, after) =>
  expect(edited(before, { canonical: true })).toBe(after),
);

it('a caption that shows no spelling follows its folder, and else the list', () => {
  const canonical = (habits) => edited('smile, mira', { canonical: true }, habits);
  expect(canonical({ underscores: false, escapes: true })).toBe('smile, mira \\(tidewater\\)');
  expect(canonical({})).toBe('smile, mira_(tidewater)');
});

it.each([
  ['blue sky, smile\n', 'blue sky, smile, sky, outdoors\n'],
  ['nekomimi, long_hair', 'nekomimi, long_hair, animal_ears'],
  ['cat ears, kemonomimi', 'cat ears, kemonomimi'],
  ['cat ears, smile. A girl under a blue sky.', 'cat ears, smile, animal ears. A girl under a blue sky.'],
  ['A girl sits on a bench. cat ears, smile', 'A girl sits on a bench. cat ears, smile, animal ears'],
  ['mira, a girl sitting in a boat.', 'mira, a girl sitting in a boat. tidewater'],
  ['cat ears, smile, BREAK, sky', 'cat ears, smile, animal ears, BREAK, sky, outdoors'],
  ['cat ears, smile\r\n1girl, long hair', 'cat ears, smile, animal ears\r\n1girl, long hair'],
  ['cat ears\nsmile\n1girl\n', 'cat ears\nsmile\n1girl\nanimal ears\n'],
  ['cat ears ;;; smile', 'cat ears ;;; smile, animal ears'],
])('%j implies %j', (before, after) => expect(edited(before, { imply: true })).toBe(after));

it('the lists never bring back what the same edit removes', () => {
  const edit = { canonical: true, imply: true, remove: ['sky', 'smile'], removeCategories: ['copyright'] };
  expect(edited('sky, smiling, blue sky, mira', edit)).toBe('blue sky, mira (tidewater), outdoors');
});

it.each([
  [
    'ohwx, hires, smile, ann oak, tidewater, mira, 1girl',
    'ohwx, 1girl, mira, tidewater, ann oak, smile, hires',
  ],
  ['highres, smile, own word, long hair', 'smile, own word, long hair, highres'],
  ['highres, smile, BREAK, sky, mira', 'smile, highres, BREAK, mira, sky'],
  ['ohwx, smile, mira\nohwx, sky, 1girl', 'ohwx, mira, smile\nohwx, 1girl, sky'],
  ['highres, mira ||| smile, ann oak', 'highres, mira ||| ann oak, smile'],
  ['smile, highres ;;; sky, mira', 'mira, smile, highres ;;; sky'],
])('%j is sorted by category as %j', (before, after) =>
  expect(edited(before, { sortBy: 'category' })).toBe(after),
);

it('a sort by category spares leading keywords, and those put in front', () => {
  expect(edited('ann oak, smile, 1girl', { sortBy: 'category', sortAfter: 1 })).toBe('ann oak, 1girl, smile');
  expect(edited('smile, 1girl, hires', { sortBy: 'category', front: ['hires'] })).toBe('hires, 1girl, smile');
});

describe('for any caption', () => {
  const SENTENCE = 'She has gray hair and sits under a blue sky.';
  const names = [...tags.flatMap((each) => [each.tag, ...each.aliases]), 'own_word', 'zork'];
  const captions = fc
    .record({
      runs: fc.array(fc.uniqueArray(fc.constantFrom(...names), { minLength: 2, maxLength: 6 }), {
        minLength: 1,
        maxLength: 3,
      }),
      spaces: fc.boolean(),
      between: fc.constantFrom(', BREAK, ', '\n', '\r\n', ' ||| '),
      ending: fc.constantFrom('', '\n', `\n${SENTENCE}\n`),
    })
    .map(({ runs, spaces, between, ending }) => {
      const spell = (name) => (spaces && name !== '^_^' ? name.replaceAll('_', ' ') : name);
      return `ohwx, ${runs.map((run) => run.map(spell).join(', ')).join(between)}${ending}`;
    });
  const edits = fc.record(
    {
      canonical: fc.constant(true),
      imply: fc.constant(true),
      removeCategories: fc.subarray(rules.categories),
      sortBy: fc.constant('category'),
    },
    { requiredKeys: [] },
  );
  const keywordsOf = (text) => parseCaption(text).keywords;
  const meant = (keywords) => new Set(keywords.map((keyword) => termOf(rules.canonical(keyword) ?? keyword)));

  it('an edit gives the tags that the lists call for, keeps the rest, and is complete after one run', () =>
    fc.assert(
      fc.property(captions, edits, (text, edit) => {
        const after = edited(text, edit);
        const old = keywordsOf(text);
        const wanted = [...old, ...(edit.imply ? old.flatMap((keyword) => rules.implied(keyword)) : [])];
        const kept = wanted.filter((keyword) => !edit.removeCategories?.includes(rules.categoryOf(keyword)));
        expect(meant(keywordsOf(after))).toEqual(meant(kept));
        if (edit.canonical) expect(keywordsOf(after).filter((each) => rules.canonical(each))).toEqual([]);
        expect(keywordsOf(after)[0]).toBe('ohwx');
        expect(parseCaption(after).sentences).toEqual(parseCaption(text).sentences);
        expect(after.match(/BREAK|\|\|\|/g)).toEqual(text.match(/BREAK|\|\|\|/g));
        expect(edited(after, edit)).toBe(after);
        if (after !== text) expect(changes(parseCaption(text), [withLists(edit)])).toBe(true);
      }),
      { numRuns: 300 },
    ));

  it('implied tags are the only new bytes', () =>
    fc.assert(
      fc.property(captions, (text) => {
        const after = edited(text, { imply: true });
        const remove = keywordsOf(after).filter((keyword) => !keywordsOf(text).includes(keyword));
        expect(edited(after, { remove })).toBe(text);
      }),
    ));

  it('a sort moves no keyword over a mark or a line end', () =>
    fc.assert(
      fc.property(captions, (text) => {
        const runsOf = (each) =>
          each.split(/(, BREAK, |\r?\n| \|\|\| )/).map((run) => run.split(', ').sort());
        expect(runsOf(edited(text, { sortBy: 'category' }))).toEqual(runsOf(text));
      }),
    ));
});
