import { describe, expect, it } from 'vitest';
import { Catalogue } from '../../../src/scan/catalogue';
import { companionNames } from '../../../src/scan/pairing/pairing';
import { folderWith } from '../../editing/folder';
import { workspace } from '../../fixtures/workspace';

const described = (text: string) => JSON.stringify({ description: text, photoTakenTime: { timestamp: '1' } });
const LONG = 'Screenshot_20230405-060708_An App With A Very Long Title';
const moved = (names: string[], from: string, to: string) =>
  Object.fromEntries(companionNames(names, [from])(from, to));

describe("Google Takeout's description", () => {
  const pairs = [
    ['a.jpg', 'a.jpg.json'],
    ['a.jpg', 'a.jpg.supplemental-metadata.json'],
    ['a.mp4', 'a.mp4.supplemental-metadata.json'],
    ['a.jpg', 'a.supplemental-metadata.json'],
    ['a(2).jpg', 'a.jpg(2).json'],
    ['a(2).jpg', 'a.jpg.supplemental-metadata(2).json'],
    ['a(2).jpg', 'a(2).jpg.supplemental-metadata.json'],
    ['a-edited.jpg', 'a.jpg.supplemental-metadata.json'],
    ['a-bearbeitet(1).jpg', 'a.jpg(1).json'],
    [`${LONG}(1).jpg`, `${LONG.slice(0, 46)}(1).json`],
    // Every place at which the name can be cut off.
    ...Array.from({ length: 30 }, (_, more) => `${LONG.slice(0, 22 + more)}.jpg`).map((picture) => [
      picture,
      `${`${picture}.supplemental-metadata`.slice(0, 46)}.json`,
    ]),
  ];

  it.each(pairs)('of %s is in %s, and follows it', (picture, json) => {
    const { catalogueIn } = folderWith({ [picture]: '', [json]: described('A day by the sea.') });
    expect(catalogueIn().entries.get(picture).sentences).toEqual(['A day by the sea.']);
    expect(moved([picture, json], picture, picture)).toEqual({ [json]: json });
    const name = `new${picture.slice(-4)}`;
    const renamed = moved([picture, json], picture, name)[json];
    expect(moved([name, renamed], name, name)).toEqual({ [renamed]: renamed });
  });

  it('goes to the picture of its number, and to none where a cut name fits two', () => {
    const { entries } = folderWith({
      ...{ 'a.jpg': '', 'a(1).jpg': '', 'a-edited.jpg': '', [`${LONG} 1.jpg`]: '', [`${LONG} 2.jpg`]: '' },
      'a.jpg.json': described('It is the first.'),
      'a.jpg(1).json': described('It is the second.'),
      [`${LONG.slice(0, 46)}.json`]: described('It is unclear.'),
    }).catalogueIn();
    expect(Object.fromEntries([...entries].map(([file, { sentences }]) => [file, sentences.join()]))).toEqual(
      {
        'a.jpg': 'It is the first.',
        'a-edited.jpg': 'It is the first.',
        'a(1).jpg': 'It is the second.',
        [`${LONG} 1.jpg`]: '',
        [`${LONG} 2.jpg`]: '',
      },
    );
  });

  it('follows a renamed original, and stays when its retouched copy is renamed', () => {
    const names = ['a.jpg', 'a-edited.jpg', 'a.jpg.supplemental-metadata.json'];
    expect(moved(names, 'a.jpg', 'b.jpg')).toEqual({ [names[2]]: 'b.jpg.supplemental-metadata.json' });
    expect(moved(names, 'a-edited.jpg', 'b.jpg')).toEqual({});
  });

  it("is the only JSON that a retouched copy takes from its original's name", () => {
    const { catalogueIn } = folderWith({
      'a.jpg': '',
      'a-edited.jpg': '',
      'a.jpg.json': '{"tags": ["owl"]}',
    });
    expect(catalogueIn().entries.get('a-edited.jpg').origins).toEqual([]);
  });

  it('is read again when it has changed since the folder was last open', async () => {
    const json = `${LONG.slice(0, 46)}.json`;
    const { folder, store, write } = workspace({ [`${LONG}.jpg`]: '', [json]: described('It is old.') });
    async function reopened() {
      // A file that was written a moment ago is never remembered.
      await new Promise((resolve) => setTimeout(resolve, 150));
      const catalogue = new Catalogue({ folder }, { scans: { store, reader: 'test' } });
      catalogue.scan();
      catalogue.remember(0);
      return catalogue.entries.get(`${LONG}.jpg`).sentences;
    }
    expect([await reopened(), await reopened()]).toEqual([['It is old.'], ['It is old.']]);
    write(json, described('It is new.'));
    expect(await reopened()).toEqual(['It is new.']);
  });
});

describe("icloudpd's Live Photo", () => {
  const names = ['IMG_0002.HEIC', 'IMG_0002_HEVC.MOV'];
  const itemsAmong = (files: string[]) =>
    [
      ...folderWith(Object.fromEntries(files.map((file) => [file, ''])))
        .catalogueIn()
        .entries.keys(),
    ].sort();

  it('is one item, whose files move together', () => {
    expect(itemsAmong(names)).toEqual([names[0]]);
    expect(moved(names, names[0], 'sea.HEIC')).toEqual({ [names[1]]: 'sea_HEVC.MOV' });
    expect(moved(names, names[1], 'sea_HEVC.MOV')).toEqual({ [names[0]]: 'sea.HEIC' });
  });

  it('is two where the clip has a caption', () => {
    expect(itemsAmong([...names, 'IMG_0002_HEVC.txt'])).toEqual(names);
  });
});
