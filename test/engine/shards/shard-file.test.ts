import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { headerOf, itemsIn, type ShardHeader } from '../../../src/engine/shards/shard-file';
import { ShardWriter } from '../../../src/engine/shards/shard-writer';
import { shardOf } from '../../../src/engine/shards/share';
import { workspace } from '../../fixtures/workspace';

const keys = { picture: 'p', clip: 'c', sound: 's', document: 'd' };
const HEADER: ShardHeader = { format: 1, shard: 1, shards: 2, preset: 'default', keys, examples: ['a.jpg'] };

const item = fc.record(
  {
    file: fc.string({ unit: 'grapheme' }),
    stamp: fc.string(),
    content: fc.string(),
    description: fc.record(
      { picture: fc.float32Array(), regions: fc.int8Array() },
      { noNullPrototype: true },
    ),
    meaning: fc.int8Array(),
  },
  { noNullPrototype: true },
);

function write(directory: string, items): string {
  const writer = new ShardWriter(directory, HEADER);
  for (const each of items) writer.add(each);
  writer.finish();
  return writer.path;
}

test('a shard gives back what was written, in order', () => {
  const { root } = workspace();
  fc.assert(
    fc.property(fc.array(item, { maxLength: 300, size: 'max' }), (items) => {
      const path = write(root, items);
      expect(headerOf(path)).toEqual(HEADER);
      expect([...itemsIn(path)]).toEqual(items);
    }),
    { numRuns: 8 },
  );
});

test('a cut or a changed byte anywhere in a shard is noticed', () => {
  const path = write(workspace().root, fc.sample(item, 3));
  const whole = readFileSync(path);
  fc.assert(
    fc.property(fc.nat(whole.length - 1), fc.nat(255), (place, change) => {
      writeFileSync(path, change % 2 ? whole.with(place, whole[place] ^ change) : whole.subarray(0, place));
      expect(() => [...itemsIn(path)]).toThrow(`${path} is cut short or damaged`);
    }),
  );
});

test('a name is in the same shard however its accents are composed', () => {
  expect(shardOf('café.jpg'.normalize('NFD'), 1000)).toBe(shardOf('café.jpg'.normalize('NFC'), 1000));
});
