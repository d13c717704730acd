import { expect, it } from 'vitest';
import { formatOf, parseCaption } from '../../../src/captions/index';

it.each(['**A fox sits in the snow, waiting.**', '<b>A fox sits in the snow, waiting.</b>'])(
  'reads %s as one sentence',
  (text) => {
    expect(parseCaption(text)).toEqual({ keywords: [], sentences: [text] });
  },
);

it('says so when a JSON Lines file holds one array', () => {
  const text = '[\n  {\n    "file_name": "a.png",\n    "text": "fox"\n  }\n]';
  expect(() => formatOf('metadata.jsonl', false).read(text)).toThrow(/JSON array/);
});
