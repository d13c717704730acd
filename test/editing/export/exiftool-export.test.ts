import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { newXmp } from '../../../src/captions/xmp/index';
import { sandbox } from '../../cli/run-cli';
import { clip, embed, hasExifTool, picture, psd, raf, tagsIn } from '../../fixtures/photos';

const { root, run, json } = sandbox();
const jpeg = await picture();

/** Each file is its content, or the tags of a JPEG file, or both. */
function archive(name, files) {
  const folder = join(root, name);
  const tagged = {};
  for (const [file, given] of Object.entries(files)) {
    const isContent = typeof given === 'string' || Buffer.isBuffer(given);
    const [content, tags] = isContent ? [given, {}] : Array.isArray(given) ? given : [jpeg, given];
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), content);
    tagged[file] = tags;
  }
  embed(folder, tagged);
  // The sidecars come after their pictures.
  for (const file of Object.keys(files).filter((each) => each.endsWith('.xmp')))
    writeFileSync(join(folder, file), files[file]);
  const args = join(root, `${name}.args`);
  const exifTool = () => {
    const { status, stderr } = spawnSync('exiftool', ['-@', args], { cwd: root, encoding: 'utf8' });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  };
  return {
    folder,
    args,
    exifTool,
    tags: (...options) => tagsIn(folder, '--ext', 'xmp', '--ext', 'txt', ...options),
    async edit(...options) {
      expect(await run(['edit', name, ...options])).toMatchObject({ status: 0 });
    },
    async embedAll(...options) {
      const result = await run([
        'export',
        name,
        '--format',
        'exiftool',
        '--out',
        args,
        '--force',
        ...options,
      ]);
      exifTool();
      return result;
    },
  };
}

const sidecar = (keywords, ...sentences) => newXmp({ keywords, sentences });

describe.skipIf(!hasExifTool)('after an ExifTool export', { timeout: 120_000 }, () => {
  test('every field holds what it held, less what was removed, and a second run changes nothing', async () => {
    const words = [
      'heron',
      'reeds',
      'Łódź',
      '雪',
      'R&D',
      '2019',
      '-all',
      '$pond',
      '<b>',
      'red fox',
      '#1',
      'a\\b',
    ];
    const list = fc.uniqueArray(fc.constantFrom(...words), { maxLength: 4 });
    const text = fc.constantFrom(
      [],
      ['An old view.'],
      ['An old café.\nAt night.'],
      ['Another text.'],
      ['SONY DSC'],
    );
    const tags = fc.record({
      'XMP-dc:Subject': list,
      'XMP-lr:HierarchicalSubject': list.map((each) => each.map((word) => `Things|${word}`)),
      'IPTC:Keywords': list,
      'IFD0:XPKeywords': list.map((each) => (each.length > 0 ? [each.join(';')] : [])),
      'XMP-dc:Description': text,
      'IPTC:Caption-Abstract': text,
      'IFD0:ImageDescription': text,
    });
    const samples = fc.sample(tags, 60);
    const utf8 = { charset: 'UTF8', 'IPTC:CodedCharacterSet': 'UTF8' };
    const photos = archive(
      'random',
      Object.fromEntries(samples.map((each, at) => [`${at}.jpg`, { ...each, ...utf8 }])),
    );
    const before = photos.tags();
    const edits = fc.sample(fc.shuffledSubarray(words, { minLength: 5, maxLength: 5 }), 3);
    for (const [group, [first, second, added, from, to]] of edits.entries()) {
      const files = samples.map((_, at) => `${at}.jpg`).filter((_, at) => at % 3 === group);
      await photos.edit(
        ...files,
        `--remove=${first}`,
        `--remove=${second}`,
        `--rename=${from}=${to}`,
        `--add=${added}`,
        '--replace',
        'An old',
        '--with',
        'A new',
      );
    }
    await photos.embedAll();
    const after = photos.tags();

    const valuesOf = (all, tag) =>
      (all[tag] ?? []).flatMap((value) => (tag.includes('XPKeywords') ? value.split(';') : value));
    for (const at of samples.keys()) {
      const [old, now] = [before[`${at}.jpg`], after[`${at}.jpg`]];
      const [first, second, added, from, to] = edits[at % 3];
      const isGone = (value) => [first, second, from].includes(value.split('|').at(-1));
      for (const tag of Object.keys(now).filter((each) => /Keywords|Subject|TagsList/.test(each)))
        expect(valuesOf(now, tag).filter(isGone), `${at} ${tag}`).toEqual([]);
      for (const tag of Object.keys(old).filter((each) => /Keywords|Subject/.test(each))) {
        const kept = valuesOf(old, tag).filter((value) => !isGone(value));
        expect(
          valuesOf(now, tag).filter((value) => kept.includes(value)),
          `${at} ${tag}`,
        ).toEqual(kept);
      }
      const leaves = Object.keys(old)
        .filter((each) => /Keywords|Subject/.test(each))
        .flatMap((tag) => valuesOf(old, tag))
        .map((value) => value.split('|').at(-1));
      const expected = new Set([
        ...leaves.map((leaf) => (leaf === from ? to : leaf)).filter((leaf) => !isGone(leaf)),
        added,
      ]);
      expect(now['XMP-dc:Subject'].toSorted(), `${at}`).toEqual([...expected].sort());

      const fields = ['XMP-dc:Description', 'IPTC:Caption-Abstract', 'IFD0:ImageDescription'];
      const shown = fields.flatMap((tag) => old[tag] ?? []).find((each) => each !== 'SONY DSC');
      for (const tag of fields) {
        const [held] = old[tag] ?? [];
        const isFree = !held || held === 'SONY DSC';
        if (shown?.startsWith('An old') && (isFree || held === shown))
          expect(now[tag], `${at} ${tag}`).toEqual([shown.replace('An old', 'A new')]);
        else if (!isFree) expect(now[tag], `${at} ${tag}`).toEqual([held]);
      }
    }
    photos.exifTool();
    expect(photos.tags()).toEqual(after);
    await photos.embedAll();
    expect(readFileSync(photos.args, 'utf8')).not.toContain('.jpg');
  });

  test('clips, PSD and DNG files are written, camera RAW files are not, and a twin keeps its own keywords', async () => {
    const tagged = { 'XMP:Subject': ['heron', 'reeds'] };
    const original = raf(
      await sharp(jpeg)
        .withXmp(sidecar(['heron', 'reeds']))
        .toBuffer(),
    );
    const tiff = await picture('tiff');
    const photos = archive('kinds', {
      'a.raf': original,
      'b.mp4': [clip(), { ...tagged, 'ItemList:Keyword': 'heron,reeds' }],
      'c.psd': [psd(), tagged],
      'IMG_0001.jpg': { 'XMP:Subject': 'pond' },
      'IMG_0001.mov': [clip('qt  '), { 'Keys:Keywords': 'heron,reeds' }],
      'd.jpg': {},
      'd.dng': [tiff, { ...tagged, DNGVersion: '1.4.0.0' }],
      'e.png': [await picture('png'), { 'IPTC:Keywords': ['heron', 'reeds'] }],
    });
    await photos.edit('--remove', 'reeds', '--add', 'new');
    const { rows } = await json(['captions', 'kinds', 'a.raf']);
    expect(rows[0].keywords).toEqual(['heron', 'new']);
    expect(await photos.embedAll()).toMatchObject({ status: 0 });
    expect(readFileSync(join(photos.folder, 'a.raf'))).toEqual(original);
    const both = { 'XMP-dc:Subject': ['heron', 'new'] };
    const live = { 'XMP-dc:Subject': ['pond', 'heron', 'new'] };
    const found = photos.tags('--ext', 'raf');
    found['b.mp4']['XMP-dc:Subject'].sort();
    expect(found).toEqual({
      'b.mp4': { ...both, 'ItemList:Keyword': ['heron,new'] },
      'c.psd': both,
      'IMG_0001.jpg': live,
      'IMG_0001.mov': { ...live, 'Keys:Keywords': ['heron,pond,new'] },
      'd.jpg': both,
      'd.dng': both,
      'e.png': { ...both, 'IPTC:Keywords': ['heron', 'new'] },
    });
  });

  test('older IPTC text is never garbled, and is converted whole where new text needs it', async () => {
    const polish = {
      charset: 'Latin2',
      'IPTC:Keywords': ['Łódź', 'żuraw'],
      'IPTC:City': 'Płock',
      'IPTC:Caption-Abstract': 'Stary most.',
    };
    const photos = archive('legacy', { 'a.jpg': polish, 'b.jpg': polish });
    const refused = await run(['edit', 'legacy', '--add', 'new']);
    expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining('--encoding')]);

    const encoding = ['--encoding', 'windows-1250'];
    await photos.edit('--remove', 'żuraw', '--add', 'new', ...encoding);
    await photos.edit('b.jpg', '--replace', 'Stary', '--with', 'Łódzki', ...encoding);
    await photos.embedAll(...encoding);
    const found = photos.tags('-charset', 'iptc=Latin2');
    const common = {
      'XMP-dc:Subject': ['Łódź', 'new'],
      'IPTC:Keywords': ['Łódź', 'new'],
      'IPTC:City': ['Płock'],
    };
    expect(found['a.jpg']).toMatchObject({ ...common, 'IPTC:Caption-Abstract': ['Stary most.'] });
    const text = ['Łódzki most.'];
    expect(photos.tags()['b.jpg']).toEqual({
      ...common,
      'IPTC:Caption-Abstract': text,
      'XMP-dc:Description': text,
      'IFD0:ImageDescription': text,
    });
    photos.exifTool();
    expect(photos.tags('-charset', 'iptc=Latin2')).toEqual(found);
  });

  test("a removal reaches each copy, and a description's translations and the alt text stay", async () => {
    const long = 'Great heron '.repeat(7).trim();
    const photos = archive('copies', {
      'a.jpg': {
        'XMP:Subject': ['café', long, ' spaced '],
        'IPTC:Keywords': ['café', long],
        'XMP-microsoft:LastKeywordXMP': 'café',
        'XMP-acdsee:Categories': '<Categories><Category Assigned="1">café</Category></Categories>',
        'XMP-acdsee:Notes': 'An old view.',
        'XMP-exif:UserComment': 'Another text.',
        'XMP-dc:Description-x-default': 'An old view.',
        'XMP-dc:Description-en': 'An old view.',
        'XMP-dc:Description-de': 'Ein Blick.',
        'XMP-iptcCore:AltTextAccessibility': 'A bird.',
        'IFD0:XPComment': 'An old view.',
      },
      'b.jpg': { 'XMP:Subject': 'café' },
    });
    await photos.edit(
      '--remove',
      'café',
      '--remove',
      long,
      '--remove',
      'spaced',
      '--replace',
      'An old',
      '--with',
      'A new',
    );
    await photos.embedAll();
    const text = ['A new view.'];
    expect(photos.tags()).toEqual({
      'a.jpg': {
        'XMP-dc:Description': text,
        'XMP-dc:Description-en': text,
        'XMP-acdsee:Categories': ['<Categories></Categories>'],
        'XMP-acdsee:Notes': text,
        'XMP-exif:UserComment': ['Another text.'],
        'XMP-dc:Description-de': ['Ein Blick.'],
        'XMP-iptcCore:AltTextAccessibility': ['A bird.'],
        'IPTC:Caption-Abstract': text,
        'IFD0:ImageDescription': text,
        'IFD0:XPComment': text,
      },
      'b.jpg': {},
    });
  });

  test("what another program's sidecar may never have seen stays, as does all beside a damaged one", async () => {
    const photos = archive('foreign', {
      'a.jpg': {
        'XMP:Subject': ['heron', 'dropped'],
        'IPTC:Keywords': 'unseen',
        ImageDescription: 'Unseen.',
      },
      'a.xmp': sidecar(['heron'], 'A heron.'),
      'b.jpg': { 'XMP:Subject': ['heron', 'later'] },
      'b.xmp': sidecar(['heron']),
      'c.jpg': { 'XMP:Subject': 'heron' },
      'c.xmp': sidecar(['heron']).slice(0, -40),
    });
    utimesSync(join(photos.folder, 'b.xmp'), 1e9, 1e9);
    await photos.edit('a.jpg', 'b.jpg', '--add', 'new');
    expect((await photos.embedAll()).stderr).toContain('c.jpg');
    expect(photos.tags()).toMatchObject({
      'a.jpg': {
        'XMP-dc:Subject': ['heron', 'new'],
        'IPTC:Keywords': ['unseen', 'heron', 'new'],
        'IFD0:ImageDescription': ['Unseen.'],
      },
      'b.jpg': { 'XMP-dc:Subject': ['heron', 'later', 'new'] },
      'c.jpg': { 'XMP-dc:Subject': ['heron'] },
    });
  });

  test('what a picture gains after the export stays, and a removed description leaves its translation', async () => {
    const photos = archive('later', {
      'a.jpg': {},
      'a.xmp': sidecar(['heron'], 'A heron.'),
      'b.jpg': { 'MWG:Description': 'Gone.', 'XMP-dc:Description-de': 'Bleibt.' },
      'b.xmp': sidecar([], ''),
    });
    await run(['export', 'later', '--format', 'exiftool', '--out', photos.args]);
    embed(photos.folder, { 'a.jpg': { 'XMP:Subject': 'fox', 'MWG:Description': 'A fox.' } });
    photos.exifTool();
    const text = ['A fox.'];
    expect(photos.tags()).toEqual({
      'a.jpg': {
        'XMP-dc:Subject': ['fox', 'heron'],
        'XMP-dc:Description': text,
        'IFD0:ImageDescription': text,
      },
      'b.jpg': { 'XMP-dc:Description-de': ['Bleibt.'] },
    });
  });

  test.skipIf(process.platform === 'win32')('no name or keyword has become an option', async () => {
    const keywords = ['x\n-all=', '@FILE', '&#10;', '$filename'];
    const names = ['-a', '#b\n', 'sub/Łódź %d'];
    const photos = archive('names', {
      ...Object.fromEntries(
        names.flatMap((name) => [
          [`${name}.jpg`, jpeg],
          [`${name}.xmp`, sidecar(keywords)],
        ]),
      ),
      'other.jpg': { 'XMP:Subject': 'fox' },
    });
    await photos.embedAll();
    for (const name of names) expect(photos.tags()[`${name}.jpg`]).toEqual({ 'XMP-dc:Subject': keywords });
  });
});
