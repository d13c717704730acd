import { expect, test } from 'vitest';
import { sidecarFields, xmpFormat } from '../../../src/captions/xmp';
import { BLANK_SIDECAR, writeFields } from '../../../src/captions/xmp/write';

const embedded = {
  subject: ['solo', 'old'],
  hierarchical: ['Things|old'],
  description: 'From the camera club.',
};
const read = (text) => xmpFormat.read(text, embedded).rows[0].caption;
const edit = (text, change, path = 'a.jpg.xmp') =>
  xmpFormat.edit(text, new Map([['', [change]]]), { embedded, path }).text;

test('a tag taken off in Immich stays off, also after an edit', () => {
  const text = writeFields(BLANK_SIDECAR, { tagsList: ['solo'] });
  expect(read(text).keywords).toEqual(['solo']);
  expect(read(edit(text, { add: ['new'] })).keywords).toEqual(['solo', 'new']);
});

test("Immich's description replaces the picture's, and an edit reaches it", () => {
  const text = writeFields(BLANK_SIDECAR, { imageDescription: 'A heron.' });
  expect(read(text).sentences).toEqual(['A heron.']);
  expect(sidecarFields(edit(text, { set: { sentences: ['An egret.'] } }))).toEqual({
    description: 'An egret.',
    imageDescription: 'An egret.',
  });
  expect(read(edit(text, { set: { sentences: [] } })).sentences).toEqual([]);
});

test('a new sidecar has the fields that Immich reads only if it is named for Immich', () => {
  const fieldsAt = (path) =>
    sidecarFields(
      xmpFormat.edit('', new Map([['', [{ set: { keywords: ['fox'], sentences: ['A fox.'] } }]]]), { path })
        .text,
    );
  const plain = { subject: ['fox'], description: 'A fox.' };
  expect(fieldsAt('2024.01.xmp')).toEqual(plain);
  expect(fieldsAt('a.JPG.xmp')).toEqual({ ...plain, hierarchical: ['fox'], imageDescription: 'A fox.' });
});

test("a new sidecar starts with the picture's description", () => {
  expect(sidecarFields(edit('', { add: ['new'] }, 'a.xmp')).description).toBe(embedded.description);
});
