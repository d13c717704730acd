import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { markdownFormat, plainDocumentFormat } from '../../src/captions/front-matter/index';
import { styleOf, termOf } from '../../src/captions/index';
import { completed } from './completing';

const style = styleOf([]);
const BODY = '# Title\n\ntags: [body]\n\n---\n';
const page = (fields, fence = '---') => `${fence}\n${fields}\n${fence}\n${BODY}`;
const tagsOf = (text) => markdownFormat.read(text).rows[0].caption.keywords;
const edited = (text, edit, format = markdownFormat) => format.edit(text, new Map([['', [edit]]]), { style });

describe('reading front matter', () => {
  it.each([
    ["tags: [fox, \"red, deep\", 'it''s']", ['fox', 'red, deep', "it's"]],
    ['tags:\n  - fox # wild\n  - 2019\n  - no\n  - 1.10', ['fox', '2019', 'no', '1.10']],
    ['tags:\n- fox\n-\n- snow', ['fox', 'snow']],
    ['tags: red fox, snow', ['red fox', 'snow']],
    ['tags: "狐，雪"', ['狐', '雪']],
    ['tags: machine learning', ['machine learning']],
    ['layout: post\ntags: ruby rails', ['ruby', 'rails']],
    ['keywords: [a]\nTags: [b]', ['b']],
    ['keywords: a, b', ['a', 'b']],
    ['tags:\ntitle: x', []],
    ['tags: null', []],
    ['seo:\n  tags: [a]', []],
    ['title: no: yaml', []],
  ])('reads %j', (fields, tags) => {
    expect(tagsOf(page(fields))).toEqual(tags);
  });

  it("reads Hugo's and Zola's TOML, but not another table's tags", () => {
    expect(tagsOf(page('title = "a"\ntags = [\n  "fox", # wild\n  \'b]\',\n]', '+++'))).toEqual([
      'fox',
      'b]',
    ]);
    expect(tagsOf(page('[taxonomies]\ntags = ["fox"]', '+++'))).toEqual(['fox']);
    expect(tagsOf(page('[extra]\ntags = ["fox"]', '+++'))).toEqual([]);
  });

  it.each([
    ['summary = """\ntags = ["quoted"]\n"""\ntags = ["fox"]', ['fox']],
    ['pairs = [\n  [1, 2]\n]\ntags = ["fox", 2019]', ['fox', '2019']],
    ['taxonomies.tags = ["fox"]', ['fox']],
    ['[extra] # of the theme\ntags = ["fox"]', []],
    ["tags = 'red fox, snow'", ['red fox', 'snow']],
  ])('reads the TOML %j by its structure', (fields, tags) => {
    expect(tagsOf(page(fields, '+++'))).toEqual(tags);
  });

  it('names the line of damaged TOML, and tags that are no words', () => {
    expect(() => tagsOf(page('tags = ["a"]\ntags = ["b"]', '+++'))).toThrow(/cannot be read.*line 3/);
    expect(() => tagsOf(page('tags = [["a"]]', '+++'))).toThrow(/not a list of strings/);
    expect(() => tagsOf(page(`tags = ${'['.repeat(40_000)}${']'.repeat(40_000)}`, '+++'))).toThrow(
      /cannot be read/,
    );
  });

  it('names the line of damaged front matter, and tags that are no words', () => {
    expect(() => tagsOf(page('a: 1\ntags: [a]\ntags: [b]'))).toThrow(/cannot be read.*line 4/);
    expect(() => tagsOf(page('tags:\n  - name: a'))).toThrow(/neither a list/);
  });

  it('finds each tag in the text', () => {
    for (const text of [page('tags: [a b, "c"]'), page('tags: "a b, c"')])
      expect(markdownFormat.mentions(text).map(({ start, end }) => text.slice(start, end))).toEqual([
        'a b',
        'c',
      ]);
  });
});

describe('writing front matter', () => {
  const add = { add: ['new'] };
  it.each([
    ['tags: [ a,b ] # c', add, 'tags: [ a,b,new ] # c'],
    ['tags: ["a"]', add, 'tags: ["a", "new"]'],
    ['tags: [\n  a, # c\n  b,\n]', add, 'tags: [\n  a, # c\n  b,\n  new,\n]'],
    ['tags:\n    - a # c\nz: 1', add, 'tags:\n    - a # c\n    - new\nz: 1'],
    ['tags:\n- a\n# c\n- b\n- d', { remove: ['b'] }, 'tags:\n- a\n# c\n- d'],
    ['tags:\n- a\nz: 1', { remove: ['a'] }, 'tags: []\nz: 1'],
    ["tags:\n- 'a'\n- b", { rename: [{ from: 'a', to: 'c' }] }, "tags:\n- 'c'\n- b"],
    ['tags: a,b', add, 'tags: a,b,new'],
    ['tags: "a, b"', { remove: ['a'] }, 'tags: "b"'],
    ['tags: a', add, 'tags: [a, new]'],
    ['tags: a, b', { add: ['c, d'] }, 'tags: [a, b, "c, d"]'],
    ['layout: post\ntags: a b', add, 'layout: post\ntags: a b new'],
    ['tags: # c\nz: 1', add, 'tags: [new] # c\nz: 1'],
    ['tags: []', { add: ['2019', 'no', 'a: b', '#c'] }, 'tags: ["2019", "no", "a: b", "#c"]'],
    ['title: x # c', add, 'title: x # c\ntags: [new]'],
  ])('changes only the tags of %j', (before, edit, after) => {
    expect(edited(page(before), edit).text).toBe(page(after));
  });

  it('puts no TOML field inside a text of several lines', () => {
    const summary = 'summary = """\n[a link]\n"""';
    expect(edited(page(summary, '+++'), add).text).toBe(page(`${summary}\ntags = ["new"]`, '+++'));
  });

  it('puts a new TOML field before the tables', () => {
    expect(edited(page('a = 1\n\n[extra]\nb = 2', '+++'), add).text).toBe(
      page('a = 1\ntags = ["new"]\n\n[extra]\nb = 2', '+++'),
    );
  });

  it("makes front matter with the document's line ends", () => {
    expect(edited('# A\r\n', add).text).toBe('---\r\ntags: [new]\r\n---\r\n# A\r\n');
    expect(edited('---\nA poem\n---\n', add).text).toBe('---\ntags: [new]\n---\n---\nA poem\n---\n');
  });

  it.each([
    ['Plain words.', add, plainDocumentFormat, /no place for tags/],
    ['---\ntitle: never closed\n', add, markdownFormat, /two fences/],
    ['{ "title": "Hugo" }\n', add, markdownFormat, /two fences/],
    [page('title: no: yaml'), add, markdownFormat, /cannot be read/],
    [page('tags: [a]'), { set: { sentences: ['A fox.'] } }, markdownFormat, /no caption of sentences/],
  ])('leaves %j alone, and says why', (text, edit, format, reason) => {
    const result = edited(text, edit, format);
    expect(result.text).toBe(text);
    expect(result.refused.get('')).toMatch(reason);
  });

  const odd = fc.constantFrom(
    'red fox',
    '2019',
    'null',
    '狐',
    "it's",
    'a, b',
    'c#',
    '__proto__',
    '---',
    '[x]',
  );
  const keyword = fc
    .oneof(odd, fc.string({ minLength: 1, maxLength: 6 }), fc.stringMatching(/^[a-z]{1,5}$/))
    .map((text) => text.trim())
    .filter(Boolean);
  const keywords = fc.uniqueArray(keyword, { selector: termOf, maxLength: 5 });
  const fields = fc.constantFrom(
    ...[
      ' [a, b]',
      ' [\n  "a",\n  b\n]',
      '\n  - a\n  # c\n  - b',
      '\n- a',
      ' a, b',
      " 'a, b'",
      ' a',
      '',
      ' ~',
    ],
    ' >\n  a,\n  b',
  );

  it('gives any tags to any field, as a YAML parser reads them, and keeps every other byte', () => {
    const property = fc.property(
      fields,
      fc.array(keywords),
      fc.constantFrom('\n', '\r\n'),
      (field, sets, eol) => {
        const [head, tail] = ['---\n# c\ntitle:  "T"\ntags:', `\nz: [1]\n---\n${BODY}`].map((part) =>
          part.replaceAll('\n', eol),
        );
        let text = head + field.replaceAll('\n', eol) + tail;
        for (const wanted of sets) {
          const result = edited(text, { set: { keywords: wanted } });
          expect([...result.refused]).toEqual([]);
          text = result.text;
          expect(tagsOf(text)).toEqual(wanted);
          expect([text.startsWith(head), text.endsWith(tail)]).toEqual([true, true]);
          expect(text.replaceAll(eol, '')).not.toMatch(/[\r\n]/);
          const { tags, ...others } = parse(`${text.slice(0, text.length - tail.length)}${eol}z: [1]`);
          expect(others).toEqual({ title: 'T', z: [1] });
          if (Array.isArray(tags)) expect(tags).toEqual(wanted);
        }
      },
    );
    fc.assert(property, { numRuns: 300 });
  });

  it('gives any tags to TOML', () => {
    const property = fc.property(keywords, (wanted) => {
      const { text } = edited(page('tags = ["a"]\nz = 1', '+++'), { set: { keywords: wanted } });
      expect(JSON.parse(/^tags = (.*)\nz = 1\n/m.exec(text)[1])).toEqual(wanted);
    });
    fc.assert(property);
  });
});

describe('the cursor in front matter', () => {
  const cursorIn = (marked) => markdownFormat.cursor(marked.replace('|', ''), marked.indexOf('|'), style);

  it.each([
    ['tags: [a, r|]', 'tags: [a, red fox]'],
    ['tags: [a,|]', 'tags: [a, red fox]'],
    ['tags: [red |, a]', 'tags: [red fox, a]'],
    ['tags: ["a", "r|"]', 'tags: ["a", "red fox"]'],
    ['tags: ["a", "r|]', 'tags: ["a", "red fox"]'],
    ['tags: ["a", |]', 'tags: ["a", "red fox"]'],
    ['tags:\n  - a\n  - r|\nz: 1', 'tags:\n  - a\n  - red fox\nz: 1'],
    ['tags:\n- a\n-|', 'tags:\n- a\n- red fox'],
    ['tags: a, r|', 'tags: a, red fox'],
    ['tags: "a, r|"', 'tags: "a, red fox"'],
  ])('completes %j', (before, after) => {
    expect(completed(markdownFormat, page(before).replace('|', '‸'), 'red fox')).toBe(page(after));
    expect(cursorIn(page(before)).keywords).toEqual(['a']);
  });

  it('completes front matter that is not closed yet', () => {
    expect(cursorIn('---\ntags: [a, fo|')).toMatchObject({ typed: 'fo', keywords: ['a'] });
  });

  it.each([
    page('title: a|\ntags: [a]'),
    page('tags: [a]\ntitle: a|'),
    page('tags: [a] |'),
    page('tags:\n- a # c|'),
    page('tags:\n- a\n|'),
    `${page('tags: [a]')}tags: [|`,
    'tags: [|',
  ])('offers nothing in %j', (marked) => {
    expect(cursorIn(marked)).toBeUndefined();
  });
});
