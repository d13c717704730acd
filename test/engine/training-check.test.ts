import { existsSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { newXmp } from '../../src/captions/xmp/index';
import { cutIn } from '../../src/engine/audit/training/cut-off';
import { workspace } from '../fixtures/workspace';

/** The check looks at no picture, so any different bytes will do. */
function setOf(files: Record<string, string>, pictures: string[]) {
  const space = workspace({ ...Object.fromEntries(pictures.map((name) => [name, name])), ...files });
  const engine = space.open({ captionsOnly: true });
  const found = async (options?) =>
    (await engine.checkForTraining(undefined, options)).map(({ kind, file }) => `${kind} ${file}`).sort();
  const settings = async () =>
    Object.fromEntries((await engine.trainingAdvice()).settings.map(({ name, value }) => [name, value]));
  return { ...space, engine, found, settings };
}
const captioned = (texts: string[]) =>
  setOf(
    Object.fromEntries(texts.map((text, at) => [`${at}.txt`, text])),
    texts.map((_, at) => `${at}.png`),
  );
const THINGS = ['boat', 'horse', 'tree', 'house', 'bird', 'lamp'];
const each = (text: string) => THINGS.map((thing) => text.replaceAll('%', thing));

describe('captions that kohya would not find', () => {
  it('names each cause, and gives each a file that undo takes back', async () => {
    const files = {
      'a.txt': 'sea',
      'b.jpg.txt': 'boat\nsail\nmast',
      'c.en.txt': 'cloud',
      'D.txt': 'dune',
      'e.TXT': 'eel',
      'f.xmp': newXmp({ keywords: ['fog', 'hill'], sentences: [] }),
      'labels.csv': 'file,caption\ng.jpg,A gull on a post.\n',
      'i.de.txt': 'Insel',
      'i.en.txt': 'island',
    };
    const names = [...'abcdefghi'];
    const { engine, found, read, at } = setOf(
      files,
      names.map((name) => `${name}.jpg`),
    );
    expect(await found()).toEqual([
      'later lines b.jpg',
      'no caption h.jpg',
      ...[...'bcdefgi'].map((name) => `unread caption ${name}.jpg`),
    ]);
    const { refused } = await engine.repair(await engine.checkForTraining());
    // A disk that ignores letter case refuses those two renames.
    const kept = existsSync(at('A.TXT')) ? ['D.txt', 'e.TXT'] : [];
    expect(refused.map(({ path }) => path)).toEqual(kept);
    expect([...'bcdefgi'].map((name) => read(`${name}.txt`))).toEqual([
      'boat, sail, mast',
      'cloud',
      'dune',
      'eel',
      'fog, hill',
      'A gull on a post.',
      'island',
    ]);
    await engine.undo();
    expect(Object.keys(files).map(read)).toEqual(Object.values(files));
    expect([...'bcfgi'].filter((name) => existsSync(at(`${name}.txt`)))).toEqual([]);
  });

  it('offers no name that is taken, or that two pictures would share', async () => {
    const files = {
      'a.jpg.txt': 'sea',
      'a.png.txt': 'sky',
      'b.txt': '0 0.5 0.5 0.2 0.2',
      'b.json': '{"caption": "sun"}',
    };
    const findings = await setOf(files, ['a.jpg', 'a.png', 'b.jpg']).engine.checkForTraining();
    expect([findings.length, findings.filter(({ fix }) => fix)]).toEqual([4, []]);
  });

  it('says once that a set is for Hugging Face, and checks its rows', async () => {
    const rows = ['A boat on a lake.', 'A red boat lies on a beach. Behind it is a'].map((text, at) =>
      JSON.stringify({ file_name: `${at}.png`, text }),
    );
    const { engine, found, read } = setOf({ 'metadata.jsonl': rows.join('\n') }, ['0.png', '1.png', '2.png']);
    expect(await found()).toEqual(['cut off 1.png', 'no caption 2.png']);
    expect((await engine.trainingAdvice()).notes).toEqual([expect.stringContaining('Hugging Face')]);
    await engine.edit({ edits: (await engine.checkForTraining()).flatMap(({ fix }) => fix?.edits ?? []) });
    expect(read('metadata.jsonl')).toContain('"A red boat lies on a beach."');
  });
});

describe('a cut', () => {
  it.each([
    ['A red boat lies on a beach.', ' Behind it is a'],
    ['A red boat lies on a beach.', '\n\nIts side reads "Mary'],
    ['A red boat lies on a beach.', ' The name is written in a large'],
    ['A red boat lies on a beach.', ' It reads "Made in the U.S." in a white'],
    ['A red boat lies on a beach', ' next to a'],
    [
      'A red boat lies on a wide beach under a grey sky with many gulls.',
      ' Its name is painted in white curs',
    ],
  ])('follows “%s” in “%s”', (whole, rest) => expect(cutIn(whole + rest)?.at).toBe(whole.length));

  it.each([
    '1girl, solo, long hair, looking at',
    'sea, boat, sky, sail, mast, ',
    'A dog looks for a toy to play with',
    'A dog runs on the grass. It is brown',
    'logo, black text, a crown above the letter a',
    'A red boat lies on a wide beach under a grey sky with many gulls above it. ohwx, depth of field, film grain',
  ])('is not in “%s”', (text) => expect(cutIn(text)).toBeUndefined());

  it('leaves some of any text, and takes some', () => {
    const word = fc.constantFrom('A', 'boat', 'lies', 'there.', 'with', 'a', '"', ',', '\n', 'The', '写真。');
    const property = fc.property(fc.array(word, { maxLength: 40 }), (words) => {
      const text = words.join(' ');
      const cut = cutIn(text);
      return !cut || (text.slice(0, cut.at).trim() !== '' && cut.at < text.trimEnd().length);
    });
    fc.assert(property, { seed: 18, numRuns: 2000 });
  });
});

describe('what a model left', () => {
  it('is removed, and the rest keeps its bytes', async () => {
    const { engine, found, read, at } = captioned([
      'Sure! Here is a caption:\n\nA red  boat lies on a beach. Behind it is a\r\n',
      "I'm sorry, but I can't help with that.",
      "ohwx, I'm unable to describe this image.",
    ]);
    expect(await found()).toEqual([
      'cut off 0.png',
      'later lines 0.png',
      'preamble 0.png',
      'refusal 1.png',
      'refusal 2.png',
    ]);
    await engine.repair(await engine.checkForTraining());
    expect([read('0.txt'), existsSync(at('1.txt')), read('2.txt')]).toEqual([
      'A red  boat lies on a beach.\r\n',
      false,
      'ohwx',
    ]);
  });
});

describe('length', () => {
  const long = (thing: string) => `A ${thing} stands in the rain. `.repeat(12).trim();

  it('is a finding for each of a few, whose fix keeps the sentences that fit', async () => {
    const { engine, found, read } = captioned([long('boat'), ...each('A % in the rain.')]);
    expect([await found(), await found({ maxTokens: 150 })]).toEqual([['too long 0.png'], []]);
    await engine.repair(await engine.checkForTraining());
    expect(read('0.txt')).toBe('A boat stands in the rain. '.repeat(10).trim());
  });

  it('is one finding and a setting where all are long', async () => {
    const { found, settings } = captioned(THINGS.map(long));
    expect([(await found()).length, (await found({ maxTokens: 75 })).length]).toEqual([1, 6]);
    expect(await settings()).toEqual({ caption_extension: '.txt', max_token_length: 150 });
  });
});

describe('shared words', () => {
  it('are a fault in a pasted caption, but not in a class caption', async () => {
    const pasted = Array(3).fill('A woman in a red coat waits at a station.');
    expect(await captioned([...pasted, ...each('A % in the rain.')]).found()).toEqual(
      [0, 1, 2].map((at) => `repeated ${at}.png`),
    );
    expect(await captioned(Array(6).fill('a photo of ohwx dog')).found()).toEqual([]);
  });

  it.each(['1girl, %', 'masterpiece, %', 'sky, %', 'standing, %', 'A photo of a %.'])(
    'make no trigger word of “%s”',
    async (text) => {
      const { found, settings } = captioned([...each(text), 'cup, table']);
      expect([await found(), await settings()]).toEqual([[], { caption_extension: '.txt' }]);
    },
  );

  it.each([
    ['ohwx, %', 1],
    ['1girl, ohwx, %', 2],
    ['ohwx stands by a %.', undefined],
    ['A photo of ohwx near a %.', undefined],
  ])('make one of “%s”', async (text, place) => {
    const { engine, settings } = captioned([...each(text), 'A cup on a table.']);
    expect(await engine.checkForTraining()).toMatchObject([
      { kind: 'trigger word', file: '6.png', term: 'ohwx' },
    ]);
    expect((await settings()).keep_tokens).toBe(place);
  });
});

it('takes lines for alternatives where most captions have them, and gives the settings for marks', async () => {
  const { found, settings } = captioned(each('A % stands, all wet, in the rain.\nsea, % ||| rain, grey sky'));
  expect(await found()).toEqual([]);
  expect(await settings()).toEqual({
    caption_extension: '.txt',
    keep_tokens_separator: '|||',
    enable_wildcard: true,
    shuffle_caption: false,
  });
});
