import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatOf, styleOf } from '../../src/captions';
import { newXmp } from '../../src/captions/xmp';
import { folderWith } from './folder';

const set = (words) => [{ files: ['a.jpg'], set: words }];
const [CAT, DOG] = ['A cat sits on the mat.', 'A dog is running in the park.'];

describe('setting a caption', () => {
  it.each([
    ['a,b ,  c\r\n', { keywords: ['c', 'a', 'b'] }, 'c,a ,  b\r\n'],
    ['a, b, c', { keywords: ['a', 'bee', 'c'] }, 'a, bee, c'],
    ['a, b, c', { keywords: ['a', 'c', 'c'] }, 'a, c'],
    [`${CAT}\na, b\n`, { sentences: [DOG] }, `${DOG}\na, b\n`],
    [`${CAT}\na, b\n`, { sentences: [DOG, CAT] }, `${DOG} ${CAT}\na, b\n`],
    [`${CAT}\na, b\n`, { sentences: [] }, 'a, b\n'],
  ])('changes only what it concerns in %j, given %j', async (before, words, after) => {
    const { writer, now } = folderWith({ 'a.txt': before });
    expect((await writer.edit(set(words))).refused).toEqual([]);
    expect(now()).toEqual({ 'a.txt': after });
  });

  it('makes a first caption', async () => {
    const { writer } = folderWith({});
    const words = { keywords: ['a', 'b'], sentences: [CAT] };
    expect((await writer.edit(set(words))).changed).toMatchObject([words]);
  });

  it('lands each change in the file that has the text, and new text in one', async () => {
    const { writer, now } = folderWith({ 'a.txt': 'a, b', 'a.caption': CAT, 'a.tags': 'z, B, a' });
    await writer.edit(set({ keywords: ['a', 'bee', 'z', 'new'], sentences: [CAT, DOG] }));
    expect(now()).toEqual({ 'a.txt': 'a, bee, new', 'a.caption': `${CAT} ${DOG}`, 'a.tags': 'z, bee, a' });
  });

  it('refuses an order that two files cannot give', async () => {
    const files = { 'a.txt': 'a, b', 'a.tags': 'y, z' };
    const { writer, now } = folderWith(files);
    const { refused } = await writer.edit(set({ keywords: ['z', 'a', 'b', 'y'] }));
    expect(refused[0].message).toContain('different places');
    expect(now()).toEqual(files);
  });

  it('starts an XMP sidecar from the keywords inside a picture', async () => {
    const { writer } = folderWith({}, { 'a.jpg': { subject: ['a', 'b'] } });
    const words = { keywords: ['b', 'a'], sentences: [CAT] };
    expect((await writer.edit(set(words))).changed).toMatchObject([{ ...words, paths: ['a.xmp'] }]);
  });

  it('keeps the parents of a corrected leaf, and gives them to no other keyword', async () => {
    const xmp = newXmp({ keywords: ['Pariss', 'b'], sentences: [], paths: ['Places|Pariss'] });
    const { writer, now } = folderWith({ 'a.xmp': xmp });
    await writer.edit(set({ keywords: ['Paris', 'b'] }));
    expect(now()['a.xmp']).toContain('Places|Paris<');
    await writer.edit(set({ keywords: ['x', 'y'] }));
    expect(now()['a.xmp']).toContain('>x<');
    expect(now()['a.xmp']).not.toContain('Places');
  });

  const words = fc.record({
    keywords: fc.shuffledSubarray(['sea', 'blue sky', 'Boat', '<b>', '猫', 'dog', '1girl']),
    sentences: fc.shuffledSubarray([CAT, DOG, 'The "sun" is low, and it is red.']),
  });
  const list = ({ keywords }) => keywords.join(', ');
  const prose = ({ sentences }) => sentences.join(' ');
  const json = (object) => JSON.stringify({ file_name: 'a.jpg', ...object });
  const cell = (text) => `"${text.replaceAll('"', '""')}"`;
  it.each([
    ['a.txt', '', (old) => `${prose(old)}\n${list(old)}`.trim()],
    ['a.xmp', '', newXmp],
    ['metadata.jsonl', 'a.jpg', (old) => json({ text: `${prose(old)} ${list(old)}`.trim() })],
    ['tags.jsonl', 'a.jpg', (old) => json({ caption: prose(old), tags: old.keywords })],
    [
      'tags.csv',
      'a.jpg',
      (old) => `file_name,tags,description\na.jpg,${cell(list(old))},${cell(prose(old))}\n`,
    ],
  ])('reads back as meant from %s, and changes nothing when set again', (path, name, write) => {
    const format = formatOf(path, name === '');
    const edit = (text, wanted) =>
      format.edit(text, new Map([[name, [{ set: wanted }]]]), { style: styleOf([]) });
    fc.assert(
      fc.property(words, words, (old, wanted) => {
        const { text, refused } = edit(write(old), wanted);
        expect([...refused.values()]).toEqual([]);
        const { caption } = format.read(text).rows[0];
        expect([caption.keywords, prose(caption)]).toEqual([wanted.keywords, prose(wanted)]);
        expect(edit(text, caption).text).toBe(text);
      }),
    );
  });
});
