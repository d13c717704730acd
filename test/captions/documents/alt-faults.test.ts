import { expect, test } from 'vitest';
import { readDocument } from '../../../src/captions/documents/index';

const faults = (path, text) => readDocument(path, text).figures.map(({ fault }) => fault ?? 'fine');

test.each([
  ['a.md', '![](a.png)', 'missing'],
  ['a.md', '![](https://example.org/a "A title is no alt text")', 'missing'],
  ['a.md', '![][r]\n\n[r]: a.png', 'missing'],
  ['a.md', '![ ](a.png)', 'fine'],
  ['a.md', '[![](a.png)](b.html)', 'unnamed link'],
  ['a.md', '[![](a.png) Download](b.html)', 'fine'],
  ['a.md', '[<img src="a.png" alt="">](b.html)', 'unnamed link'],
  ['a.md', '<a href="b.html">\n\n![](a.png)\n\n</a>', 'unnamed link'],
  ['a.html', '<img src="a.png">', 'missing'],
  ['a.html', '<img src="a.png" alt="">', 'fine'],
  ['a.html', '<img src="a.png" role="presentation">', 'fine'],
  ['a.html', '<div aria-hidden="true"><img src="a.png"></div>', 'fine'],
  ['a.html', '<img src="a.png" aria-hidden="false">', 'missing'],
  ['a.html', '<img src="a.png" aria-label="A fox">', 'fine'],
  ['a.html', '<img src="a.png" :alt="name">', 'fine'],
  ['a.html', '<a href="/"><img src="a.png" alt=""></a>', 'unnamed link'],
  ['a.html', '<a href="/" aria-label="Home"><img src="a.png" alt=""></a>', 'fine'],
  ['a.html', '<a href="/"><img src="a.png"> Home</a>', 'missing'],
  ['a.html', '<nav><a href="/"><img src="a.png" alt=""> <b>Home</b></a></nav>', 'fine'],
  ['a.html', '<footer><img src="a.png"></footer>', 'missing'],
  ['a.html', '<button><img src="a.png" alt=""></button>', 'unnamed link'],
  ['a.mdx', '<Image src="a.png" />', 'missing'],
  ['a.mdx', '<Image src="a.png" {...props} />', 'fine'],
  ['a.mdx', '<a href="/"><Image src="a.png" alt={name} /></a>', 'fine'],
  ['a.mdx', '<a href="/"><Image src="a.png" alt="" />{name}</a>', 'fine'],
])('in %s, %j is %s', (path, text, fault) => {
  expect(faults(path, text)).toEqual([fault]);
});

const withAlt = (alt) => faults('a.html', `<img src="pictures/red_fox.jpg?w=3" alt="${alt}">`)[0];

test.each([
  ...[
    'image',
    'Alt Text',
    'TODO',
    'TODO: describe this',
    'figure 3',
    'Fig. 2b',
    'IMG_1234',
    'DSC01234',
    '...',
  ],
  ...['other.PNG', 'red_fox', 'Screenshot 2024-05-01 at 9.41.07 AM', 'Pasted image 20230102030405', '图片'],
  ...['enter image description here', 'image-20210101123456', 'https://example.org/a.png', 'undefined'],
  'A picture containing text Description automatically generated',
])('%j is a placeholder', (alt) => {
  expect(withAlt(alt)).toBe('placeholder');
});

test.each([
  ...[
    'Red fox',
    'Build Status',
    'Node.js',
    'Acme logo',
    'Screenshot of the settings page',
    '1984',
    '🦊',
    '狐',
  ],
  ...['Figure 3: sales by year', 'Todo list with three ticks', 'Todo el equipo', '{{ page.title }}', 'Tests'],
])('%j is not', (alt) => {
  expect(withAlt(alt)).toBe('fine');
});

test('a figure knows its line, whatever ends the lines', () => {
  const { figures } = readDocument('a.md', '\ufeff![](a.png)\r\n\r\nText\r![](b.png) ![](c.png)\n![](d.png)');
  expect(figures.map(({ line }) => line)).toEqual([1, 4, 4, 5]);
});
