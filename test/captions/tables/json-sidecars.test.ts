import fc from 'fast-check';
import { expect, it } from 'vitest';
import { jsonSidecarFormat } from '../../../src/captions/tables';
import { style } from './tables';

const json = (value) => JSON.stringify(value, null, 2);
const edit = (text, step) => jsonSidecarFormat.edit(text, new Map([['', [step]]]), { style });

const takeout = { title: 'a.jpg', description: 'Summer, Rome', photoTakenTime: {} };
const immich = (...paths) => ({
  fileName: 'a.jpg',
  description: 'An owl on a barn.',
  tags: paths.map((value) => ({ name: value.split('/').at(-1), value })),
});
const osxphotos = (description, ...keywords) => [
  {
    SourceFile: 'a.jpg',
    'EXIF:ImageDescription': description,
    'XMP:Description': description,
    'IPTC:Keywords': keywords,
    'XMP:Subject': keywords,
    'XMP:TagsList': keywords.map((keyword) => `Album/${keyword}`),
  },
];

it.each([
  [takeout, [], ['Summer, Rome'], true],
  [immich('Family/Mine', 'owl'), ['Mine', 'owl'], ['An owl on a barn.'], true],
  [osxphotos('An owl.', 'owl', 'barn'), ['owl', 'barn'], ['An owl.'], true],
  [
    { 'Image ID': 9, Caption: 'new, sketch', Tags: ['cat', 'snow'] },
    ['cat', 'snow'],
    ['new, sketch'],
    undefined,
  ],
  [{ tags: [{ name: 'fate/zero', translated_name: null }] }, ['fate/zero'], [], true],
  [{ category: 'e621', tags: { general: ['snow'], species: ['fox'] } }, ['snow', 'fox'], [], true],
  [{ category: 'gelbooru', tags: 'smile 10,000_yen' }, ['smile', '10,000_yen'], [], undefined],
  [['creator:jo', 'owl'], ['creator:jo', 'owl'], [], undefined],
  [{ tag_string: 'smile 10,000_yen' }, ['smile', '10,000_yen'], [], undefined],
])('reads the sidecar %j', (value, keywords, sentences, sentencesOnly) => {
  const reading = jsonSidecarFormat.read(json(value));
  expect(reading.rows[0].caption).toMatchObject({ keywords, sentences });
  expect(reading.sentencesOnly).toBe(sentencesOnly);
});

it("takes ExifTool's reports for no sidecars", () => {
  const record = { SourceFile: 'a.jpg', Subject: ['owl'] };
  expect(jsonSidecarFormat.read(json([record, record]))).toBeUndefined();
  expect(jsonSidecarFormat.read(json([{ ...record, 'File:FileSize': '1 kB' }]))).toBeUndefined();
});

it.each([{ add: ['ohwx'] }, { add: ['Rome'], front: ['Rome'] }, { front: ['Rome'] }, { remove: ['Rome'] }])(
  'leaves a description that people are shown alone after %j',
  (step) => {
    expect(edit(json(takeout), step).text).toBe(json(takeout));
  },
);

it('replaces text in every copy of a description', () => {
  const { text } = edit(json(osxphotos('An owl.', 'barn')), { replace: { from: 'owl', to: 'egret' } });
  expect(text).toBe(json(osxphotos('An egret.', 'barn')));
});

it('keeps the parents of a renamed keyword', () => {
  const { text } = edit(json(immich('Family/Mine', 'owl')), { rename: [{ from: 'Mine', to: 'Ours' }] });
  expect(text).toBe(json(immich('Family/Ours', 'owl')));
});

it('removes keywords from every field, and changes nothing else', () => {
  const words = ['owl', 'barn, red', 'café', '12" disc', 'snow'];
  const shapes = [
    (keywords) => immich(...keywords.map((keyword) => `Family/${keyword}`)),
    (keywords) => keywords,
    (keywords) => osxphotos('A bird.', ...keywords),
    (keywords) => ({ tags: { general: keywords, meta: ['photo'] } }),
  ];
  const some = fc.shuffledSubarray(words, { minLength: 1 });
  fc.assert(
    fc.property(fc.constantFrom(...shapes), some, some, (shape, keywords, remove) => {
      const { text, refused } = edit(json(shape(keywords)), { remove });
      expect(refused.size).toBe(0);
      expect(JSON.parse(text)).toEqual(shape(keywords.filter((keyword) => !remove.includes(keyword))));
    }),
    { seed: 1 },
  );
});
