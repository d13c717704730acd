import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mediumOf } from '../../../src/protocol/file-kinds';
import { familyOf, languageOfSidecar } from '../../../src/scan/pairing/file-names';
import { companionNames, newSidecarName, pair } from '../../../src/scan/pairing/pairing';

const filesOf = (names: string) =>
  Object.fromEntries(
    [...pair(names.split(' '))].map(([item, { sidecars, companions, subtitles = [] }]) => [
      item,
      [...companions, ...sidecars, ...subtitles].join(' '),
    ]),
  );

describe("a sidecar's language", () => {
  it.each([
    ['a.de.txt', 'de'],
    ['a.jpg.DE.caption', 'de'],
    ['a.pt_br.tags', 'pt-BR'],
    ['a.zh-Hans.txt', 'zh-Hans'],
    ['a.es-419.txt', 'es-419'],
  ])('in %s is %s', (name, language) => {
    expect(languageOfSidecar(name, 'a.jpg')).toBe(language);
    expect(filesOf(`a.jpg ${name}`)).toEqual({ 'a.jpg': name });
  });

  it.each(['a.v2.txt', 'a.old.txt', 'a.raw.txt', 'a.bak.txt', 'a.wd.txt', 'a.de.xmp', 'a.de.json'])(
    'is not what %s has, which stays unpaired',
    (name) => expect(filesOf(`a.jpg ${name}`)).toEqual({ 'a.jpg': '' }),
  );

  it('is no language where a picture has that very name', () => {
    expect(filesOf('a.jpg a.de.jpg a.de.txt a.en.txt')).toEqual({
      'a.jpg': 'a.en.txt',
      'a.de.jpg': 'a.de.txt',
    });
    expect(languageOfSidecar('a.de.txt', 'a.de.jpg')).toBeUndefined();
    const like = { extension: '.txt', inFull: false, suffix: 'de' };
    expect(newSidecarName('a.jpg', ['a.jpg', 'a.de.jpg'], like)).toBe('a.jpg.de.txt');
  });
});

describe('files of one stem', () => {
  it.each([
    ['a Live Photo', 'IMG_1.HEIC IMG_1.MOV IMG_1.xmp', { 'IMG_1.HEIC': 'IMG_1.MOV IMG_1.xmp' }],
    [
      'a voice memo',
      'DSC_0042.JPG DSC_0042.NEF DSC_0042.WAV',
      { 'DSC_0042.JPG': 'DSC_0042.NEF DSC_0042.WAV' },
    ],
    ['a captioned Live Photo clip', 'a.heic a.mov a.mov.xmp', { 'a.heic': '', 'a.mov': 'a.mov.xmp' }],
    ['a clip and its poster', 'a.jpg a.mp4 a.txt a.srt', { 'a.jpg': 'a.txt', 'a.mp4': 'a.txt a.srt' }],
    [
      'a clip with its own caption',
      'a.jpg a.mp4 a.txt a.mp4.txt',
      { 'a.jpg': 'a.txt', 'a.mp4': 'a.mp4.txt' },
    ],
    ['two encodings', 'a.wav a.mp3 a.txt a.mp3.vtt', { 'a.wav': 'a.txt', 'a.mp3': 'a.txt a.mp3.vtt' }],
    ['subtitle tracks', 'a.mkv a.en.forced.srt a.ger.srt a.v2.srt', { 'a.mkv': 'a.en.forced.srt a.ger.srt' }],
  ])('pair as %s', (_, names, expected) => expect(filesOf(names)).toEqual(expected));

  it('keep their languages and tracks when their item is renamed', () => {
    const names = ['a.mp4', 'a.en.txt', 'a.mp4.de.txt', 'a.en.vtt', 'a.mp4.srt', 'a.old.txt'];
    expect(Object.fromEntries(companionNames(names, ['a.mp4'])('a.mp4', 'b.c.mov'))).toEqual({
      'a.en.txt': 'b.c.en.txt',
      'a.mp4.de.txt': 'b.c.mov.de.txt',
      'a.en.vtt': 'b.c.en.vtt',
      'a.mp4.srt': 'b.c.mov.srt',
    });
  });
});

describe('among any names', () => {
  const named = (...parts: string[][]) =>
    fc.uniqueArray(
      fc.tuple(...parts.map((choices) => fc.constantFrom(...choices))).map((chosen) => chosen.join('')),
      { maxLength: 5 },
    );
  const stems = ['a', 'A', 'a.de', 'a.v2', 'IMG_0001'];
  const pictures = named(stems, ['.jpg', '.png', '.nef', '.heic', '.mp4.jpg']);
  const recordings = named(stems, ['.mp4', '.mov', '.wav']);
  const texts = (languages: string[]) =>
    named(stems, ['', '', '.jpg', '.mp4'], languages, ['.txt', '.caption', '.xmp', '.srt']);
  const any = fc
    .tuple(pictures, recordings, texts(['', '.de', '.pt-BR']))
    .map((lists) => [...new Set(lists.flat())]);
  const runs = { numRuns: 500 };

  it('only files of one family pair, in whatever order they are listed', () => {
    let paired = 0;
    fc.assert(
      fc.property(any, (names) => {
        const pairings = pair(names);
        expect(pair(names.toReversed())).toEqual(pairings);
        paired += [...pairings.values()].flatMap(({ sidecars }) => sidecars).length;
        for (const [item, files] of pairings)
          for (const name of Object.values(files).flat()) expect(familyOf(name)).toBe(familyOf(item));
      }),
      runs,
    );
    expect(paired).toBeGreaterThan(0);
  });

  it("sounds and clips change no picture's sidecars, nor the name of a new one", () => {
    const sidecars = texts(['']).map((names) => names.filter((name) => !name.includes('.de')));
    let paired = 0;
    fc.assert(
      fc.property(pictures, recordings, sidecars, (stills, others, sidecars) => {
        const [alone, mixed] = [
          [...stills, ...sidecars],
          [...stills, ...sidecars, ...others],
        ];
        const like = { extension: '.txt', inFull: false };
        for (const [item, pairing] of pair(alone)) {
          paired += pairing.sidecars.length;
          expect(pair(mixed).get(item)?.sidecars).toEqual(pairing.sidecars);
          expect(newSidecarName(item, mixed, like)).toBe(newSidecarName(item, alone, like));
        }
      }),
      runs,
    );
    expect(paired).toBeGreaterThan(0);
  });

  it('a new sidecar is read in its language by its item, and by no other of that medium', () => {
    let named = 0;
    fc.assert(
      fc.property(any, fc.constantFrom(undefined, 'de', 'en'), fc.boolean(), (names, suffix, inFull) => {
        for (const item of pair(names).keys()) {
          const name = newSidecarName(item, names, { extension: '.txt', inFull, suffix });
          if (!name) continue;
          named++;
          const readers = [...pair([...names, name])].filter(
            ([other, { sidecars }]) => sidecars.includes(name) && mediumOf(other) === mediumOf(item),
          );
          expect(readers.map(([reader]) => reader)).toEqual([item]);
          expect(languageOfSidecar(name, item)).toBe(suffix);
        }
      }),
      runs,
    );
    expect(named).toBeGreaterThan(0);
  });
});
