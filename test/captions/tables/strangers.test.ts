import { describe, expect, it } from 'vitest';
import { mayBeTable, tableFormatOf } from '../../../src/captions/tables';
import { unreadTable } from '../../../src/captions/tables/unread';
import { complete, edit, read } from './tables';

const json = (value) => JSON.stringify(value, null, 1);

describe("another program's report", () => {
  it.each([
    ['list.json', json([{ SourceFile: './a.jpg', Keywords: ['owl'], Description: 'An owl on a barn.' }])],
    ['list.jsonl', '{"SourceFile": "a.jpg", "Keywords": "owl"}\n'],
    ['list.csv', 'SourceFile,Keywords\n./a.jpg,"owl, barn"\n'],
    ['log.csv', 'prompt,seed,sampler,cfgs,steps,filename\nan owl on a barn,1,Euler,7,20,a.jpg\n'],
    ['q.json', json([{ uuid: '1', filename: 'a.jpg', original_filename: 'b', keywords: [], ismissing: 0 }])],
    ['samples.json', json([{ prompt: 'owl', diffusion_steps: 20, base_image_path: 'a.jpg' }])],
  ])('is neither read, written nor named as a problem: %s', (path, text) => {
    expect(mayBeTable(path, text)).toBe(false);
    expect(read(path, text)).toBeUndefined();
    expect(edit(path, text, { 'a.jpg': { add: ['new'] } }).text).toBe(text);
    expect(complete(path, text.replace('owl', 'o‸'), 'owl')).toBeUndefined();
    expect(unreadTable(path, text)).toBeUndefined();
  });

  it("tells kohya's cache from its metadata", () => {
    const text = json({ '/data/a.png': { caption: 'an owl on a barn', resolution: [512, 512] } });
    expect(mayBeTable('set/metadata_cache.json', text)).toBe(false);
    expect(unreadTable('set/metadata_cache.json', text)).toBeUndefined();
    expect(mayBeTable('set/meta_cap.json', text)).toBe(true);
  });
});

describe('a table with several pictures in a row', () => {
  it.each([
    [{ source: 'c.png', target: 'a.png', prompt: 'owl' }, ['c.png']],
    [
      { image_path: 'a.png', control_path_0: 'c.png', control_path_1: 'd.png', caption: 'owl' },
      ['c.png', 'd.png'],
    ],
    [{ conditioning_image: 'c.png', image: 'a.png', text: 'owl' }, ['c.png']],
    [{ file_name: 'a.png', mask_file_name: 'c.png', text: 'owl' }, ['c.png']],
    [{ original_image: 'c.png', edit_prompt: 'owl', edited_image: 'a.png' }, ['c.png']],
    [{ image: 'c.png', target_image: 'a.png', prompt: 'owl' }, ['c.png']],
    [{ edit_image: 'c.png', image: 'a.png', prompt: 'owl' }, ['c.png']],
    [{ video: 'a.png', control_video: 'c.mp4', prompt: 'owl' }, ['c.mp4']],
    [{ source: 'a.png', prompt: 'owl' }, undefined],
    [{ image: 'a.png', target: 'bird', source: 'flickr', text: 'owl' }, undefined],
    [{ file_name: 'a.png', original_file_name: 'c.png', text: 'owl' }, undefined],
  ])('gives the caption of %j to the target', (row, controls) => {
    for (const [path, text] of [
      ['t.jsonl', JSON.stringify(row)],
      ['t.json', json([row])],
      ['t.csv', `${Object.keys(row)}\n${Object.values(row)}\n`],
    ]) {
      const format = tableFormatOf(path);
      expect(mayBeTable(path, text)).toBe(true);
      expect(read(path, text)).toEqual({ 'a.png': ['owl'] });
      expect(format.read(text).controls).toEqual(controls);
      expect(format.renameRows(text, new Map([['a.png', 'b.png']]))).toBe(text.replace('a.png', 'b.png'));
    }
  });

  it('takes a list of control pictures, but no picture that has a row itself', () => {
    const text = json([
      { image: 'a.png', kontext_images: ['b.png', 'c.png'], prompt: 'owl' },
      { image: 'b.png', kontext_images: ['c.png'], prompt: 'barn' },
    ]);
    expect(tableFormatOf('t.json').read(text).controls).toEqual(['c.png']);
  });

  it.each([1, 2])('reads and edits %i JSON lines in a file named .json', (count) => {
    const line = (at) => `{"source": "source/${at}.png", "target": "target/${at}.png", "prompt": "owl"}\r\n`;
    const text = [0, 1].slice(0, count).map(line).join('');
    expect(mayBeTable('prompt.json', text)).toBe(true);
    expect(edit('prompt.json', text, { 'target/0.png': { add: ['barn'] } }).text).toBe(
      text.replace('owl', 'owl, barn'),
    );
  });
});

describe('a data set that cannot be understood', () => {
  const words = 'a view of a city at night';
  const conversations = [
    { from: 'human', value: '<image>' },
    { from: 'gpt', value: words },
  ];

  it.each([
    ['metadata.jsonl', JSON.stringify({ file_name: 'a.jpg', conversations }), '"conversations"'],
    ['llava.json', json(Array(200).fill({ image: 'a.jpg', conversations })), '"conversations"'],
    ['chat.json', json([{ messages: [{ content: words }], images: ['a.jpg'] }]), '"messages"'],
    ['karpathy.json', json({ images: [{ filename: 'a.jpg', sentences: [{ raw: words }] }] }), '"sentences"'],
    ['map.json', json({ 'a.jpg': words }), 'Its text is'],
    ['metadata.csv', `file_name;additional_feature\na.jpg;${words}\n`, '"additional_feature"'],
  ])('is named with its field: %s', (path, text, field) => {
    expect(mayBeTable(path, text.slice(0, 8192)) && read(path, text)).toBeFalsy();
    const { names, fault } = unreadTable(path, text.slice(0, 8192));
    expect(names).toContain('a.jpg');
    expect(fault).toContain(field);
  });

  it.each([
    ['metadata.jsonl', '{"file_name": "a.jpg", "label": "barn owl", "objects": {"bbox": [[1, 2, 3, 4]]}}'],
    ['labels.csv', 'file,label,seen\na.jpg,great grey owl,10 Mar 2024\n'],
    ['package.json', json({ icon: 'a.jpg', image: 'a.jpg', description: words })],
    ['deep.json', '['.repeat(8000)],
    ['empty.csv', ''],
  ])('is not what %s is', (path, text) => {
    expect(unreadTable(path, text)).toBeUndefined();
  });
});
