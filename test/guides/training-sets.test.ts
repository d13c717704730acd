import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sandbox } from '../cli/run-cli';
import { mockCaptionServer } from '../fixtures/caption-server';
import { hasDatasets, loadTexts } from '../fixtures/datasets';
import { readGuide } from '../fixtures/guides';
import { drawPicture } from '../fixtures/pictures';

const { guide, commands } = readGuide('training-sets');
const [recipe] = /datasets\.load_dataset\(.*/.exec(guide);
const SUBJECTS = ['sun', 'sea'];

/** Each shape's caption of a subject: at first, and once the hair is gone. */
const SHAPES = {
  keywords: (subject) => [`${subject}, red hair, sky`, `${subject}, sky`],
  prose: (subject) => [
    `A girl with red hair looks at the ${subject}. It is bright, and she smiles.`,
    `A girl looks at the ${subject}. It is bright, and she smiles.`,
  ],
  both: (subject) => [
    `A girl with red hair looks at the ${subject}. ${subject}, red hair BREAK sky`,
    `A girl looks at the ${subject}. ${subject} BREAK sky`,
  ],
};

describe('the training guide, on a folder with no captions', { timeout: 120_000 }, () => {
  const { root, json, textsIn } = sandbox();

  it('offers pictures to caption, and writes their first captions', async () => {
    const [, next, add] = commands;
    mkdirSync(join(root, 'dataset'));
    for (const number of [1, 2, 3])
      writeFileSync(join(root, 'dataset', `beach-${number}.png`), await drawPicture('sea', number));

    expect((await json([...next, '--preset', 'offline'])).rows[0].file).toMatch(/^beach-\d\.png$/);
    await json(add);
    expect(textsIn('dataset')).toEqual({
      'beach-1.txt': expect.stringMatching(/^beach\n?$/),
      'beach-2.txt': expect.stringMatching(/^beach\n?$/),
    });
  });

  it('writes a sentence for the picture that still has no caption', async () => {
    const { url } = await mockCaptionServer('Blue waves roll to the shore.');
    await json([...commands[0], '--server', url, '--preset', 'offline']);
    expect(textsIn('dataset')['beach-3.txt']).toMatch(/^Blue waves roll to the shore\.\n?$/);
  });
});

describe.each(Object.keys(SHAPES))('the training guide, on captions of %s', { timeout: 120_000 }, (shape) => {
  const { root, run, json, textsIn } = sandbox();
  const [, , , suggest, trigger, replace, audit, check, exportTable] = commands;
  const captioned = SUBJECTS.flatMap((subject) => [1, 2, 3, 4, 5].map((number) => ({ subject, number })));
  const textsAt = (stage, lead = '') =>
    Object.fromEntries(
      captioned.map(({ subject, number }) => [
        `${subject}-${number}.txt`,
        `${lead}${SHAPES[shape](subject)[stage]}\n`,
      ]),
    );
  const succeed = async (args) => {
    const result = await run([...args, '--preset', 'offline']);
    expect(result.status, result.stderr).toBe(0);
    return result;
  };
  const tableTexts = () =>
    textsIn('dataset')
      ['metadata.jsonl'].trim()
      .split('\n')
      .map((line) => JSON.parse(line).text)
      .sort();
  const sidecarTexts = () =>
    Object.entries(textsIn('dataset'))
      .flatMap(([name, text]) => (name.endsWith('.txt') ? text.trim() : []))
      .sort();

  it('has a test for each of its commands', () => expect(commands).toHaveLength(9));

  it('writes suggestions for the uncaptioned picture alone', async () => {
    mkdirSync(join(root, 'dataset'));
    for (const { subject, number } of [...captioned, { subject: 'sun', number: 6 }])
      writeFileSync(join(root, 'dataset', `${subject}-${number}.png`), await drawPicture(subject, number));
    for (const [name, text] of Object.entries(textsAt(0))) writeFileSync(join(root, 'dataset', name), text);

    await succeed(suggest);
    const { 'sun-6.txt': written, ...others } = textsIn('dataset');
    expect(others).toEqual(textsAt(0));
    expect(written).toMatch(/\w/);
  });

  it('puts the trigger word before the old text, and takes the hair out', async () => {
    const before = textsIn('dataset');
    await succeed(trigger);
    expect(textsIn('dataset')).toEqual(before);
    await succeed(trigger.filter((word) => word !== '--dry-run'));
    await succeed(replace);
    expect(textsIn('dataset')).toMatchObject(textsAt(1, 'ohwx, '));
  });

  it('finds nothing for a trainer, until a trigger word is not first', async () => {
    await succeed(audit);
    // The pictures of one subject share a caption here, which the check rightly finds.
    const found = async () =>
      (await json([...check, '--preset', 'offline'])).rows.filter(({ kind }) => kind !== 'repeated');
    expect(await found()).toEqual([]);
    writeFileSync(join(root, 'dataset/sea-1.txt'), 'The sea is calm. ohwx\n');
    expect(await found()).toMatchObject([{ kind: 'trigger word', file: 'sea-1.png', term: 'ohwx' }]);
  });

  it('exports the captions as they are written, and then a correction', async () => {
    await succeed(exportTable);
    expect(tableTexts()).toEqual(sidecarTexts());
    writeFileSync(join(root, 'dataset/sea-1.txt'), 'ohwx, The sea is rough.\n');
    await succeed([...exportTable, '--force']);
    expect(tableTexts()).toEqual(sidecarTexts());
  });

  it.skipIf(!hasDatasets)('loads in the real datasets', async () => {
    expect(await loadTexts(root, recipe)).toEqual({ train: sidecarTexts() });
  });

  it('takes back the last export', async () => {
    await succeed(['undo', 'dataset']);
    expect(tableTexts()).toContain('The sea is calm. ohwx');
  });
});
