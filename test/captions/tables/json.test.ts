import { describe, expect, it } from 'vitest';
import { jsonSidecarFormat, mayBeTable, tableFormatOf } from '../../../src/captions/tables';
import { complete, edit, read, style } from './tables';

describe('JSON lines', () => {
  it('reads strings and lists, and names the lines that it cannot', () => {
    const text = [
      '{"file_name": "a.png", "text": "A fox sits in the snow.", "score": NaN}',
      '{"file_name": "x.png", "text": "cut',
      '{"Image": "b.png", "tags": ["owl", 2019, null, ""], "caption": "Owl, night"}',
      '{"file_name": "c.png", "captions": ["A dog runs on the grass.", "dog"]}',
      '{"file_name": "d.png", "tags": "a man in a hat is here, __proto__"}',
    ].join('\r\n');
    expect(read('m.jsonl', text)).toEqual({
      'a.png': ['<A fox sits in the snow.>'],
      'b.png': ['owl', '2019', 'night'],
      'c.png': ['<A dog runs on the grass.>', '<dog>'],
      'd.png': ['a man in a hat is here', '__proto__'],
    });
    expect(tableFormatOf('m.jsonl').read(text).faults).toEqual(['Line 2 is not a valid JSON object.']);
  });

  it.each([
    [
      '{"file_name":"a.png","id":9007199254740993,"text":"caf\\u00e9, a\\/b"}',
      '{"file_name":"a.png","id":9007199254740993,"text":"caf\\u00e9, a\\/b, owl"}',
    ],
    [
      '{"file_name": "a.png", "text": "A fox sits."}\n{"file_name": "b.png", "tags": ["x"]}\n',
      '{"file_name": "a.png", "text": "A fox sits.", "tags": ["owl"]}\n{"file_name": "b.png", "tags": ["x"]}\n',
    ],
    [
      '{"file_name": "a.png", "tags": NaN}\n{"file_name": "b.png", "tags": "x"}',
      '{"file_name": "a.png", "tags": "owl"}\n{"file_name": "b.png", "tags": "x"}',
    ],
    [
      '{ "file":"b.png", "tags":[] }\r\n',
      '{ "file":"b.png", "tags":[] }\r\n{ "file":"a.png", "tags":["owl"] }\r\n',
    ],
    ['', '{"file_name": "a.png", "text": "owl"}\n'],
  ])('adds a keyword to %j', (before, after) => {
    expect(edit('m.jsonl', before, { 'a.png': { add: ['owl'] } }).text).toBe(after);
  });

  it('leaves an empty value of the same type', () => {
    const text = '{"file_name": "a.png", "text": "fox", "tags": ["fox"]}';
    expect(edit('m.jsonl', text, { 'a.png': { remove: ['fox'] } }).text).toBe(
      '{"file_name": "a.png", "text": "", "tags": []}',
    );
  });

  it.each([
    ['"text": "caf\\u00e9, s‸"}', '"text": "caf\\u00e9, 12\\" disc"}'],
    ['"text": "fox, s‸', '"text": "fox, 12\\" disc'],
    ['"tags": ["fox", "‸"]}', '"tags": ["fox", "12\\" disc"]}'],
    ['"tags": ["fox", "s‸', '"tags": ["fox", "12\\" disc'],
  ])('completes in %j', (typed, result) => {
    const start = '{"file_name": "a.png", ';
    expect(complete('m.jsonl', `{}\n${start}${typed}\n{}`, '12" disc')).toBe(`{}\n${start}${result}\n{}`);
  });
});

describe('JSON documents', () => {
  const coco = JSON.stringify({
    images: [{ id: 7, file_name: 'a.png' }],
    annotations: [
      { image_id: 7, caption: 'A fox sits.\n' },
      { image_id: 7, caption: 'fox, snow' },
    ],
  });

  it("edits COCO's sentences and names, and refuses it keywords", () => {
    const format = tableFormatOf('c.json');
    expect(read('c.json', coco)).toEqual({ 'a.png': ['<A fox sits.>', '<fox, snow>'] });
    expect(format.read(coco).sentencesOnly).toBe(true);
    expect(edit('c.json', coco, { 'a.png': { add: ['owl'] } }).refused.get('a.png')).toMatch(/no place/);
    const replace = { from: 'fox', to: 'cat' };
    expect(edit('c.json', coco, { 'a.png': { replace } }).text).toBe(coco.replaceAll('fox', 'cat'));
    expect(format.renameRows(coco, new Map([['a.png', 'b.png']]))).toBe(coco.replace('a.png', 'b.png'));
    expect(() => format.read(coco.slice(0, -2))).toThrow(/not valid JSON/);
  });

  it("keeps the indentation of kohya's metadata", () => {
    const pretty = (value) => JSON.stringify(value, null, 2);
    const edited = edit('m.json', pretty({ a: { tags: ['fox'] } }), { a: { add: ['owl'] } });
    expect(edited.text).toBe(pretty({ a: { tags: ['fox', 'owl'] } }));
    expect(edit('m.json', pretty({ a: { tags: 'fox' } }), { b: { add: ['owl'] } }).text).toBe(
      pretty({ a: { tags: 'fox' }, b: { tags: 'owl' } }),
    );
  });

  it.each([
    ['{"caption": "fox", "key": "01"}', '{"caption": "fox, red owl", "key": "01"}'],
    ['{"caption": null}', '{"caption": "red owl"}'],
    ['{"tag_string": "fox"}', '{"tag_string": "fox red_owl"}'],
    ['{"category": "gelbooru", "tags": "fox snow"}', '{"category": "gelbooru", "tags": "fox snow red_owl"}'],
  ])('adds a keyword to the sidecar %s', (before, after) => {
    const edits = new Map([['', [{ add: ['red owl'] }]]]);
    expect(jsonSidecarFormat.edit(before, edits, { style }).text).toBe(after);
  });

  it.each([
    '{"shapes": [], "imagePath": "a.png", "description": "x"}',
    '{"v": "5.7", "layers": [], "tags": ["x"]}',
    '{"frames": {}, "meta": {"image": "a.png"}}',
    '{"title": "a.png", "description": "", "photoTakenTime": {}}',
    '[1, 2',
  ])('takes %s for no sidecar', (text) => {
    expect(jsonSidecarFormat.read(text)).toBeUndefined();
  });

  it('tells from its start whether a file is worth reading', () => {
    expect(mayBeTable('captions_val.json', coco.slice(0, 45))).toBe(true);
    expect(mayBeTable('instances_val.json', coco.slice(0, 45))).toBe(false);
    expect(mayBeTable('package-lock.json', '{"name": "x", "packages": {"": {"keywords": []')).toBe(false);
    expect(mayBeTable('chat.jsonl', '{"text": "hello"}\n')).toBe(false);
    expect(mayBeTable('M.JSONL', '{"file_name": "a.png", "text": "hel')).toBe(true);
    expect(mayBeTable('prices.csv', 'day,price\n1,2\n')).toBe(false);
    expect(mayBeTable('t.csv', 'file,tags\na.png,"fo')).toBe(true);
  });
});
