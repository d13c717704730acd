import { describe, expect, it } from 'vitest';
import { newXmp, xmpFormat } from '../../src/captions/xmp/index';
import { companionNames } from '../../src/scan/pairing/pairing';
import { add, folderWith, remove } from './folder';

const xmp = (...keywords: string[]) => newXmp({ keywords, sentences: [] });
/** The keywords of each XMP file, and the text of each other caption file. */
const captions = (files: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(files)
      .filter(([name]) => !name.endsWith('.nef'))
      .map(([name, text]) => [
        name,
        name.endsWith('.xmp') ? xmpFormat.read(text).rows[0].caption.keywords.join(', ') : text,
      ]),
  );
async function written(files, edit, options = {}, embedded = {}) {
  const { writer, now } = folderWith(files, embedded);
  expect((await writer.edit([edit], options)).refused).toEqual([]);
  return captions(now());
}

describe('an added keyword', () => {
  it.each([
    ['a.jpg.xmp', 'a.nef.xmp'],
    ['a.jpg.xmp', 'a.xmp'],
    ['a.nef.xmp', 'a_01.nef.xmp'],
  ])('reaches both %s and %s', async (first, second) => {
    const files = { 'a.nef': '', [first]: xmp('owl'), [second]: xmp('barn', 'old') };
    expect(await written(files, add('a', 'new', 'old'))).toEqual({
      [first]: 'owl, new, old',
      [second]: 'barn, old, new',
    });
  });

  it("reaches a RAW file's sidecar and its JPEG's where they are of two kinds", async () => {
    const files = { 'a.nef': '', 'a.nef.xmp': xmp('owl'), 'a.txt': 'barn' };
    expect(await written(files, add('a', 'new'))).toEqual({ 'a.nef.xmp': 'owl, new', 'a.txt': 'barn, new' });
  });

  it("stays out of Google Takeout's description", async () => {
    const json = '{"description": "Grandma, Paris", "photoTakenTime": {}}';
    expect(await written({ 'a.jpg.json': json }, add('a', 'new'))).toEqual({
      'a.jpg.json': json,
      'a.txt': 'new',
    });
  });

  it('gets a file of another name beside YOLO labels', async () => {
    const labels = '0 0.5 0.5 0.2 0.2\n';
    expect(await written({ 'a.txt': labels }, add('a', 'new'))).toEqual({
      'a.txt': labels,
      'a.caption': 'new',
    });
  });
});

describe('a trigger word', () => {
  const trigger = { ...add('a', 'ohwx'), front: ['ohwx'] };

  it('leads every file that a trainer reads, even if another has it', async () => {
    const row = (text) => `{"file_name": "a.jpg", "text": "${text}"}\n`;
    const files = {
      'a.txt': 'owl',
      'a.caption': 'barn',
      'a.xmp': xmp('ohwx'),
      'metadata.jsonl': row('dusk'),
    };
    expect(await written(files, trigger)).toEqual({
      'a.txt': 'ohwx, owl',
      'a.caption': 'ohwx, barn',
      'a.xmp': 'ohwx',
      'metadata.jsonl': row('ohwx, dusk'),
    });
  });

  it('goes to the text file of a picture that has keywords inside it', async () => {
    const embedded = { 'a.jpg': { subject: ['heron'] } };
    const result = await written({ 'a.txt': 'A bird stands in the reeds.' }, trigger, {}, embedded);
    expect(Object.keys(result)).toEqual(['a.txt']);
    expect(result['a.txt']).toMatch(/^ohwx, /);
    expect(await written({ 'b.jpg': '', 'b.txt': 'owl' }, trigger, {}, embedded)).toEqual({
      'a.txt': 'ohwx',
      'b.txt': 'owl',
    });
  });
});

describe("darktable's versions", () => {
  const files = { 'a.nef': '', 'a.nef.xmp': xmp('owl', 'barn'), 'a_01.nef.xmp': xmp('owl', 'dusk') };

  it('are reached by renames and removals', async () => {
    const edit = { ...remove('a', 'dusk'), rename: [{ from: 'owl', to: 'bird' }] };
    expect(await written(files, edit)).toEqual({ 'a.nef.xmp': 'bird, barn', 'a_01.nef.xmp': 'bird' });
  });

  it('are not the sidecars of a picture that has such a name', async () => {
    const result = await written({ ...files, 'a_01.nef': '' }, remove('a', 'owl'));
    expect(result['a_01.nef.xmp']).toBe('owl, dusk');
  });

  it('follow their picture to a new name', () => {
    expect(Object.fromEntries(companionNames(Object.keys(files), ['a.nef'])('a.nef', 'b.NEF'))).toEqual({
      'a.nef.xmp': 'b.NEF.xmp',
      'a_01.nef.xmp': 'b_01.NEF.xmp',
    });
  });
});

describe('with full-xmp', () => {
  const full = { newCaptions: 'full-xmp' };
  const embedded = { 'a.jpg': { subject: ['heron', 'reeds'] } };

  it('the keywords inside a picture go to a sidecar with its full name', async () => {
    expect(await written({}, add('a', 'new'), full, embedded)).toEqual({ 'a.jpg.xmp': 'heron, reeds, new' });
    expect(await written({}, remove('a', 'reeds'), full, embedded)).toEqual({ 'a.jpg.xmp': 'heron' });
  });

  it('a RAW file and its JPEG each get a sidecar', async () => {
    expect(await written({ 'a.nef': '' }, add('a', 'new'), full)).toEqual({
      'a.jpg.xmp': 'new',
      'a.nef.xmp': 'new',
    });
    expect(await written({ 'a.nef': '', 'a.nef.xmp': xmp('owl') }, add('a', 'new'), full)).toEqual({
      'a.jpg.xmp': 'new',
      'a.nef.xmp': 'owl, new',
    });
  });

  it('a second sidecar does not bring a removed keyword back', async () => {
    const files = { 'a.nef': '', 'a.jpg.xmp': xmp('heron') };
    expect(await written(files, add('a', 'new'), full, embedded)).toEqual({ 'a.jpg.xmp': 'heron, new' });
  });
});

it.each(['txt', 'caption', 'xmp', 'full-xmp', 'jsonl', 'csv'])(
  'with new captions as %s, nothing that is inside a picture is lost',
  async (newCaptions) => {
    const embedded = { 'a.jpg': { subject: ['heron'] }, 'b.jpg': { description: 'A heron at dusk.' } };
    const { writer, catalogueIn } = folderWith({}, embedded);
    await writer.edit([{ files: ['a.jpg', 'b.jpg'], add: ['new'] }], { newCaptions });
    const { entries } = catalogueIn();
    expect(entries.get('a.jpg').keywords).toEqual(['heron', 'new']);
    expect(entries.get('b.jpg')).toMatchObject({ keywords: ['new'], sentences: ['A heron at dusk.'] });
  },
);
