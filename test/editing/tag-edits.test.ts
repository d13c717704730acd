import { expect, test } from 'vitest';
import { sidecarFields } from '../../src/captions/xmp/index';
import { DANBOORU_CSV } from '../fixtures/tag-list';
import { folderWith } from './folder';

const ALL = { canonical: true, imply: true, removeCategories: ['meta'], sortBy: 'category' };
const on = (edit, ...stems: string[]) => [{ files: stems.map((stem) => `${stem}.jpg`), ...edit }];

test('every format takes the lists, once, as one batch', async () => {
  const before = {
    'danbooru.csv': DANBOORU_CSV,
    'a.txt': 'ohwx, hires, gray hair, cat ears, mira, 1girl\r\n',
    'b.txt': 'highres\n',
    'c.json': '{\n  "tags": [\n    "gray_hair",\n    "cat_ears"\n  ],\n  "score": 5\n}\n',
    'metadata.csv': 'file_name,text,note\nd.jpg,"hires, nekomimi, 1girl, long_hair",hires\n',
    'metadata.jsonl': '{"file_name": "e.jpg", "text": "cat ears, smile", "tags": ["animal ears", "hires"]}\n',
  };
  const { writer, now } = folderWith(before);
  const edits = on(ALL, ...'abcde');
  expect((await writer.edit(edits)).refused).toEqual([]);
  const after = {
    'danbooru.csv': DANBOORU_CSV,
    'a.txt': 'ohwx, 1girl, mira (tidewater), tidewater, grey hair, cat ears, animal ears\r\n',
    'c.json': '{\n  "tags": [\n    "grey_hair",\n    "cat_ears",\n    "animal_ears"\n  ],\n  "score": 5\n}\n',
    'metadata.csv': 'file_name,text,note\nd.jpg,"1girl, cat_ears, long_hair, animal_ears",hires\n',
    'metadata.jsonl': '{"file_name": "e.jpg", "text": "cat ears, smile", "tags": ["animal ears"]}\n',
  };
  expect(now()).toEqual(after);
  expect((await writer.edit(edits)).changed).toEqual([]);
  await writer.undo();
  expect(now()).toEqual(before);
  await writer.redo();
  expect(now()).toEqual(after);
});

test('a caption that shows no spelling follows the others', async () => {
  const { writer, now } = folderWith({
    'danbooru.csv': DANBOORU_CSV,
    'a.txt': 'smile, mira',
    'b.txt': 'long hair, ink \\(medium\\)',
  });
  await writer.edit(on({ canonical: true }, 'a', 'b'));
  expect(now()['a.txt']).toBe('smile, mira \\(tidewater\\)');
});

test('a number is the category that it is in the list', async () => {
  const merged = 'highres,5,90,hires\nred_fox,12,80,\nsmile,0,70,smiling\n';
  const { writer, now } = folderWith({ 'danbooru_e621.csv': merged, 'a.txt': 'red fox, highres, smile' });
  await writer.edit(on({ removeCategories: ['5'] }, 'a'));
  expect(now()['a.txt']).toBe('red fox, smile');
});

const bag = (field: string, values: string[]) =>
  `<${field}><rdf:Bag>${values.map((value) => `<rdf:li>${value}</rdf:li>`).join('')}</rdf:Bag></${field}>`;
const xmp = (subject: string[], hierarchical: string[]) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:lr="http://ns.adobe.com/lightroom/1.0/">
${bag('dc:subject', subject)}${bag('lr:hierarchicalSubject', hierarchical)}
</rdf:Description></rdf:RDF></x:xmpmeta>\n`;
const TREE =
  '[People]\n\tParis\nPlaces\n\tFrance\n\t\t{Frankreich}\n\t\tParis\nAnimals\n\tDog\n\t\t{Hound}\n';

test.each([
  [
    { imply: true },
    [['Paris'], ['Places|France|Paris']],
    [
      ['Paris', 'France', 'Places'],
      ['Places|France|Paris', 'Places|France', 'Places'],
    ],
  ],
  [{ imply: true }, [['Paris'], ['People|Paris']], [['Paris'], ['People|Paris']]],
  [{ canonical: true }, [['Dog', 'Hound'], ['Animals|Dog']], [['Dog'], ['Animals|Dog']]],
  [
    { canonical: true },
    [
      ['Hound', 'Paris', 'Frankreich'],
      ['Animals|Hound', 'Places|Frankreich|Paris'],
    ],
    [
      ['Dog', 'Paris', 'France'],
      ['Animals|Dog', 'Places|France|Paris'],
    ],
  ],
  [
    { removeCategories: ['people'] },
    [
      ['Paris', 'Dog'],
      ['People|Paris', 'Places|France|Paris', 'Animals|Dog'],
    ],
    [
      ['Paris', 'Dog'],
      ['Places|France|Paris', 'Animals|Dog'],
    ],
  ],
  [
    { sortBy: 'category' },
    [
      ['Dog', 'Paris'],
      ['Animals|Dog', 'Places|France|Paris'],
    ],
    [
      ['Paris', 'Dog'],
      ['Animals|Dog', 'Places|France|Paris'],
    ],
  ],
])('%j keeps the flat and hierarchical keywords of %j in step', async (edit, before, after) => {
  const { writer, now } = folderWith({ 'keywords.txt': TREE, 'a.xmp': xmp(before[0], before[1]) });
  await writer.edit(on(edit, 'a'));
  const { subject, hierarchical } = sidecarFields(now()['a.xmp']);
  expect([subject, hierarchical]).toEqual(after);
  expect((await writer.edit(on(edit, 'a'))).changed).toEqual([]);
});

test.each([
  [{}, { canonical: true }, /no tag list/],
  [{ 'words.txt': 'fox\nowl\n' }, { sortBy: 'category' }, /no categories/],
  [
    { 'danbooru.csv': DANBOORU_CSV },
    { removeCategories: ['artsit'] },
    /"artsit".*general, artist, copyright/,
  ],
])('what the lists cannot do is refused whole', async (lists, edit, message) => {
  const { writer, now } = folderWith({ ...lists, 'a.txt': 'fox' });
  await expect(writer.edit(on({ ...edit, add: ['owl'] }, 'a'))).rejects.toThrow(message);
  expect(now()['a.txt']).toBe('fox');
});
