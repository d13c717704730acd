import { describe, expect, it } from 'vitest';
import { tableFormatOf } from '../../../src/captions/tables';
import { complete, edit, read, style } from './tables';

describe('reading a delimited table', () => {
  it.each([
    'file_name,tags\na.png,"fox, snow"\nb.png,owl\n',
    'Tags;\r\n;\r\nFILE NAME;Keywords\r\na.png;fox, snow\r\n;\r\nb.png;"owl"',
    'sep=|\ntags|id|Image\nfox; snow|1|a.png\nowl|2|b.png\n',
    'image\ttext\ra.png\tfox, snow\rb.png\towl\r',
    'file,caption\na.png,fox, snow,,\nb.png,owl\n',
    'a.png,fox,snow\nb.png,owl\n',
    'My pictures\n1;a.png;fox, snow\n2;b.png;owl\n',
    `,file_name,tags\n0,a.png,"['fox', 'snow']"\n1,b.png,['owl']\n`,
    `file_name,tags\na.png,['fox' 'snow']\nb.png,"[""owl""]"\n`,
    'file_name, tags, size\na.png, "fox\nsnow", 3\nb.png, owl\n',
    'Bild;Stichwörter\na.png;fox, snow\nBild;Stichwörter\nb.png;owl\n',
    'file,tags\na.png,#fox #snow\nb.png,#owl\n',
    'file,tags\na.png,fox\nb.png,owl\na.png,snow\n',
  ])('finds the same captions in %j', (text) => {
    expect(read('t.csv', text)).toEqual({ 'a.png': ['fox', 'snow'], 'b.png': ['owl'] });
  });

  it.each([
    'a.jpg#0\tA dog runs on the grass .\na.jpg#1\tdog , ball\n',
    'image_name| comment_number| comment\na.jpg| 0| A dog runs on the grass .\na.jpg| 1| dog , ball\n',
  ])("takes Flickr's captions for sentences in %j", (text) => {
    expect(read('t.token', text)).toEqual({ 'a.jpg': ['<A dog runs on the grass .>', '<dog , ball>'] });
    expect(tableFormatOf('t.token').read(text).sentencesOnly).toBe(true);
  });

  it.each([
    'file,label\na.png,cat\n',
    'name,text\nAnn,hello\n',
    'a.png,10,20,30,40,cat\n',
    'a.png,train\nb.png,test\n',
    'a.png\nb.png\n',
    'fox, snow',
    '',
  ])('finds no captions in %j', (text) => {
    expect(read('t.csv', text)).toBeUndefined();
  });

  it('names bad lines, reads the others, and leaves the bad ones alone', () => {
    const text = 'file,tags,n\na.png,"fox,1\nb.png,"owl",2\nc.png,x,y,3\n,z,4\n';
    expect(read('t.csv', text)).toEqual({ 'b.png': ['owl'] });
    const { faults } = tableFormatOf('t.csv').read(text);
    expect(faults.map((fault) => fault.slice(0, 6))).toEqual(['Line 2', 'Line 4', 'Line 5']);
    expect(edit('t.csv', text, { 'a.png': { add: ['x'] } }).refused.get('a.png')).toMatch(/cannot be read/);
  });
});

describe('writing a delimited table', () => {
  it.each([
    ['file,tags,n\r\na.png,fox,007', 'file,tags,n\r\na.png,"fox, owl",007'],
    ['file,text\na.png,fox,snow\n', 'file,text\na.png,fox,snow,owl\n'],
    ['file,text,n,tags\na.png,A fox sits.\n', 'file,text,n,tags\na.png,A fox sits.,,owl\n'],
    [`file,tags\na.png,\nb.png,['x']\n`, `file,tags\na.png,['owl']\nb.png,['x']\n`],
    ['"file";"tags"\r\n"b.png";"x"', '"file";"tags"\r\n"b.png";"x"\r\n"a.png";"owl"'],
    ['file,tags\nb.png,#x #y\n\n', 'file,tags\nb.png,#x #y\na.png,#owl\n\n'],
    ['', 'file_name,text\na.png,owl\n'],
  ])('adds a keyword to %j', (before, after) => {
    expect(edit('t.csv', before, { 'a.png': { add: ['owl'] } }).text).toBe(after);
  });

  it('removes a keyword from every line and column of a name', () => {
    const text = 'file,text,tags\na.png,"fox, snow",Fox\nb.png,fox,\na.png,,"fox"\n';
    expect(edit('t.csv', text, { 'a.png': { remove: ['fox'] } }).text).toBe(
      'file,text,tags\na.png,"snow",\nb.png,fox,\na.png,,""\n',
    );
  });

  it('replaces words in sentences, and keeps the numbers of renamed rows', () => {
    const text = 'a.jpg#0\t"Rex" the dog .\na.jpg#1\tA dog\n';
    const replace = { from: 'dog', to: 'cat' };
    expect(edit('t.token', text, { 'a.jpg': { replace } }).text).toBe(text.replaceAll('dog', 'cat'));
    expect(tableFormatOf('t.token').renameRows(text, new Map([['a.jpg', '$&.jpg']]))).toBe(
      text.replaceAll('a.jpg', '$$&.jpg'),
    );
  });
});

describe('the cursor in a delimited table', () => {
  it.each([
    ['a.png,"""x"", sn‸",1', 'say "hi"', 'a.png,"""x"", say ""hi""",1'],
    ['a.png,"fox,‸\nb.png,"owl",2', 'snow', 'a.png,"fox, snow\nb.png,"owl",2'],
    ['a.png,"fox\nsn‸",1', 'snow', 'a.png,"fox\nsnow",1'],
    [`a.png,"['fox', 'c‸']",1`, "cat's eye", `a.png,"['fox', 'cat\\'s eye']",1`],
    ['a.png,‸,1', 'snow', 'a.png,snow,1'],
  ])('completes in %j', (row, keyword, result) => {
    expect(complete('t.csv', `file,tags,n\n${row}`, keyword)).toBe(`file,tags,n\n${result}`);
  });

  it('offers nothing outside a caption, nor what would split the cell', () => {
    expect(complete('t.csv', 'file,tags,n\na.p‸ng,fox,1', 'x')).toBeUndefined();
    expect(complete('t.csv', 'file,ta‸gs,n\na.png,fox,1', 'x')).toBeUndefined();
    expect(complete('t.csv', 'file,tags,n\na.png,f‸,1', 'x (a, b)')).toBeUndefined();
  });

  it("knows the line's item and its other keywords", () => {
    const text = 'file,tags\na.png,owl\nb.png,fox, sn';
    expect(tableFormatOf('t.csv').cursor(text, text.length, style)).toMatchObject({
      name: 'b.png',
      typed: 'sn',
      keywords: ['fox'],
    });
  });
});
