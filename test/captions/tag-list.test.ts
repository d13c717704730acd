import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mayBeTagList, parseTagList } from '../../src/captions/tag-lists/read';

const ROWS = 'blue_sky,0,9000,"azure,clear_sky"\nheron,0,120,\n;),0,70,\n';
const TAGS = [
  { tag: 'blue_sky', count: 9000, category: 'general', aliases: ['azure', 'clear_sky'] },
  { tag: 'heron', count: 120, category: 'general', aliases: [] },
  { tag: ';)', count: 70, category: 'general', aliases: [] },
];
const names = (path, text) =>
  parseTagList(path, text)
    ?.tags.filter(({ isRule }) => !isRule)
    .map(({ tag }) => tag);

describe('a tag list', () => {
  it.each([
    ['mine.csv', ROWS],
    ['lists/danbooru.csv', ROWS.replaceAll('\n', '\r\n')],
    ['mine.CSV', `Tag,Category,Count,Aliases\n${ROWS}`],
    ['mine.csv', 'aliases;count;tag;type\nazure,clear_sky;9000;blue_sky;General\n;120;heron;0\n;70;";)";0\n'],
  ])('is read from the CSV %s', (path, text) => {
    expect(mayBeTagList(path, text)).toBe(true);
    expect(parseTagList(path, text)).toMatchObject({ tags: TAGS, faults: [] });
  });

  it('keeps its commas when rows differ in length', () => {
    expect(names('tags.csv', 'a;b,0,5\nsky\nsea,0,3,ocean,\n')).toEqual(['a;b', 'sky', 'sea']);
  });

  it("leaves out WD14's ratings", () => {
    const text = 'tag_id,name,category,count\n9999999,general,9,800\n470575,1girl,0,400\n';
    expect(names('selected_tags.csv', text)).toEqual(['1girl']);
  });

  it("takes Lightroom's synonyms as aliases, and drops its headings", () => {
    const text = '[WHAT]\r\n\tBird\r\n\t\t{Aves}\r\n\t\tGrey heron\r\n';
    expect(parseTagList('Lightroom Keywords.txt', text).tags).toMatchObject([
      { tag: 'Bird', aliases: ['Aves'] },
      { tag: 'Grey heron', aliases: [] },
    ]);
  });

  it.each([
    ['README.txt', 'heron\nreeds\n'],
    ['readme_tags.txt', 'heron\nreeds\n'],
    ['classes.txt', 'heron\nreeds\n'],
    ['vocab.txt', 'the\n##ing\n'],
    ['tags.txt', 'These are the tags that we agreed to use for the project.\n'],
    ['tags.txt', '0 0.5 0.5 0.1 0.1\n1 0.2 0.2 0.1 0.1\n'],
    ['tags.csv', 'userId,movieId,tag,timestamp\n1,2,funny,1445714994\n'],
    ['tags.csv', 'a.jpg,1,2\nb.jpg,1,1\n'],
    ['stock.csv', 'name,category,count\nbolt,1,300\nnut,1,200\n'],
    ['people.csv', 'Ann,31,5000,Oslo\nBo,28,4000,Lund\n'],
    ['split.csv', 'img_01,0,640,train\nimg_02,1,640,train\n'],
    ['boxes.csv', 'red_car,10,20,30\nblue_car,5,10,15\n'],
    ['tags.csv', ''],
  ])('is not what %s holds: %j', (path, text) => {
    expect(mayBeTagList(path, text)).toBe(false);
    expect(parseTagList(path, text)).toBeUndefined();
  });

  it('gives back any tags that were written to it', () => {
    const word = fc.stringMatching(/^[a-z_;()^"]{1,8}$/);
    const tag = fc.record({ tag: word, count: fc.nat(), aliases: fc.array(word, { maxLength: 3 }) });
    const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
    fc.assert(
      fc.property(fc.array(tag), (tags) => {
        const rows = tags.map(
          (each) => `${quoted(each.tag)},0,${each.count},${quoted(each.aliases.join())}\n`,
        );
        expect(parseTagList('a.csv', `tag,category,count,aliases\n${rows.join('')}`)).toMatchObject({
          tags,
          faults: [],
        });
      }),
    );
  });
});
