import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import { sandbox } from '../cli/run-cli';
import { readGuide } from '../fixtures/guides';
import { embed, hasExifTool, tagsIn } from '../fixtures/photos';
import { drawPicture } from '../fixtures/pictures';

const hasDarktable = spawnSync('darktable-cli', ['--version']).error === undefined;
const { commands } = readGuide('photo-archives');

const TEXT = 'Boats lie at the quay, in Łódź.';
const [OLD, TIDIED] = [
  ['harbor', 'untitled', 'boat'],
  ['harbour', 'boat'],
];
const SHAPES = {
  keywords: { keywords: OLD, sentences: [], tidied: TIDIED },
  prose: { keywords: [], sentences: [TEXT], tidied: [] },
  both: { keywords: OLD, sentences: [TEXT], tidied: TIDIED },
};
const fileOf = (shape) => `2024/bergen/${shape}.jpg`;
const shapes = Object.entries(SHAPES).map(([shape, caption]) => ({ file: fileOf(shape), ...caption }));

describe.skipIf(!hasExifTool).each(['full-xmp', 'xmp'])(
  'the photo guide with %s sidecars',
  { timeout: 120_000 },
  (naming) => {
    const { root, run, json } = sandbox();
    const folder = join(root, 'photos');
    const sidecarOf = (file) => (naming === 'xmp' ? file.replace('.jpg', '.xmp') : `${file}.xmp`);
    const remaining = [...commands];

    /** Runs the guide's next command as it is printed. */
    async function step(name, ...options) {
      const words = remaining.shift();
      expect(words[0]).toBe(name);
      const result = await json([...words.map((word) => (word === 'full-xmp' ? naming : word)), ...options]);
      expect(result.status, result.stderr).toBe(0);
      return result.rows;
    }
    const captions = async () =>
      Object.fromEntries((await json(['captions', 'photos'])).rows.map((row) => [row.file, row]));
    const OFFLINE = ['--preset', 'offline'];

    beforeAll(async () => {
      mkdirSync(join(folder, '2024/bergen'), { recursive: true });
      for (const [seed, file] of [...shapes.map(({ file }) => file), 'new.jpg'].entries())
        writeFileSync(
          join(folder, file),
          await sharp(await drawPicture('sun', seed))
            .jpeg()
            .toBuffer(),
        );
      const tags = shapes.map(({ file, keywords, sentences }) => [
        file,
        {
          'XMP:Subject': keywords,
          'IPTC:Keywords': keywords,
          'MWG:Description': sentences,
          'IPTC:CodedCharacterSet': 'UTF8',
        },
      ]);
      embed(folder, Object.fromEntries(tags));
    });

    test('the captions inside the photos are read', async () => {
      const rows = await step('captions');
      for (const { file, keywords, sentences } of shapes)
        expect(rows.find((row) => row.file === file)).toMatchObject({ keywords, sentences });
    });

    test('the first keywords go to new sidecars, and into no description', async () => {
      expect((await step('next', ...OFFLINE)).flatMap(({ group }) => group)).toContain('new.jpg');
      await step('edit');
      const now = await captions();
      for (const { file, keywords, sentences } of shapes) {
        expect(now[file]).toMatchObject({ keywords: [...keywords, 'Bergen'], sentences });
        expect(existsSync(join(folder, sidecarOf(file)))).toBe(true);
      }
    });

    test('they are suggested for a photo that has none', async () => {
      const [row] = await step('suggest', '--top', '20', ...OFFLINE);
      expect([row.file, JSON.stringify(row)]).toEqual(['new.jpg', expect.stringContaining('Bergen')]);
    });

    test('a search in plain words needs no model to run', async () => {
      const rows = await step('search', '--text', 'boats at the quay', ...OFFLINE);
      expect([fileOf('prose'), fileOf('both')]).toContain(rows[0].file);
    });

    test('tidying changes only what it names, and can be undone', async () => {
      const [before, command] = [await captions(), remaining[0]];
      await step('edit');
      expect((await run(['undo', 'photos'])).status).toBe(0);
      expect(await captions()).toEqual(before);
      remaining.unshift(command);
      await step('edit');
      const now = await captions();
      for (const { file, tidied, sentences } of shapes)
        expect(now[file]).toMatchObject({ keywords: [...tidied, 'Bergen'], sentences });
    });

    test('the audit finds nothing wrong with the sidecars', async () => {
      expect(JSON.stringify(await step('audit', ...OFFLINE))).not.toMatch(/harbor|\.xmp/);
    });

    test.runIf(naming === 'full-xmp')('the sidecars have the fields that digiKam and Immich read', () => {
      const found = tagsIn(folder);
      for (const { file, tidied, sentences } of shapes) {
        const tags = found[sidecarOf(file)];
        expect(tags['XMP-lr:HierarchicalSubject']).toEqual([...tidied, 'Places|Norway|Bergen']);
        expect(tags['XMP-tiff:ImageDescription'] ?? []).toEqual(sentences);
      }
    });

    test.runIf(naming === 'full-xmp' && hasDarktable)(
      'darktable takes the keywords from the sidecars',
      () => {
        const scratch = [
          '--configdir',
          'config',
          '--cachedir',
          'cache',
          '--library',
          ':memory:',
          '--disable-opencl',
        ];
        mkdirSync(join(root, 'developed'));
        for (const { file } of shapes) {
          const out = `developed/${file.split('/').at(-1)}`;
          // The flags ask for the tags, with their hierarchy, in the developed picture.
          const metadata = ['--conf', 'plugins/lighttable/export/metadata_flags=1f'];
          execFileSync('darktable-cli', [join(folder, file), out, '--core', ...scratch, ...metadata], {
            cwd: root,
            stdio: 'pipe',
          });
        }
        const found = tagsIn(join(root, 'developed'));
        for (const { file, tidied, sentences } of shapes) {
          const tags = found[file.split('/').at(-1)];
          const keywords = tags['XMP-dc:Subject'].filter(
            (keyword) => !['Places', 'Norway'].includes(keyword),
          );
          expect(keywords.sort()).toEqual([...tidied, 'Bergen'].sort());
          expect(tags['XMP-dc:Description'] ?? []).toEqual(sentences);
        }
      },
    );

    test('ExifTool embeds the keywords for Lightroom, and the captions read as before', async () => {
      const before = await captions();
      await step('export');
      const [program, ...options] = remaining.shift();
      execFileSync(program, options, { cwd: root, stdio: 'pipe' });
      expect(remaining).toEqual([]);
      const found = tagsIn(folder);
      for (const { file, tidied, sentences } of shapes) {
        for (const tag of ['XMP-dc:Subject', 'IPTC:Keywords'])
          expect(found[file][tag].toSorted()).toEqual([...tidied, 'Bergen'].sort());
        expect(found[file]['XMP-lr:HierarchicalSubject']).toContain('Places|Norway|Bergen');
        for (const tag of ['XMP-dc:Description', 'IPTC:Caption-Abstract', 'IFD0:ImageDescription'])
          expect(found[file][tag] ?? []).toEqual(sentences);
      }
      expect(await captions()).toEqual(before);
    });
  },
);
