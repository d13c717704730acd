import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';

const filesIn = (directory: string, name: RegExp) =>
  readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((file) => name.test(file))
    .map((file) => join(directory, file));

const manual = filesIn('docs', /\.md$/);
const pages = ['README.md', 'CHANGELOG.md', ...manual, ...filesIn('media', /\.md$/)];

const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];
const nodes = new Map(pages.map((page) => [page, descendants(fromMarkdown(readFileSync(page)))]));

/** As GitHub makes them, less the numbers that it gives to repeated headings. */
const anchorsOf = (page: string) =>
  nodes
    .get(page)
    .filter(({ type }) => type === 'heading')
    .map((heading) =>
      descendants(heading)
        .map(({ value }) => value ?? '')
        .join('')
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );

const linksOf = (page: string) =>
  nodes
    .get(page)
    .filter(({ url }) => url !== undefined && !URL.canParse(url))
    .map(({ url }) => {
      const [path, anchor] = url.split('#');
      return { page, url, anchor, file: path ? join(dirname(page), path) : page };
    });

test('every relative link leads to a file, and every anchor to one heading', () => {
  const broken = pages
    .flatMap(linksOf)
    .filter(
      ({ file, anchor }) =>
        !existsSync(file) || (anchor && anchorsOf(file).filter((each) => each === anchor).length !== 1),
    );
  expect(broken.map(({ page, url }) => `${page}: ${url}`)).toEqual([]);
});

test('the README links to every page of the manual', () => {
  const linked = linksOf('README.md').map(({ file }) => file);
  expect(manual.filter((page) => !linked.includes(page))).toEqual([]);
});

test('every page that the code names exists', () => {
  const named = ['src', 'scripts', 'bench']
    .flatMap((directory) => filesIn(directory, /\.(tsx?|mjs)$/))
    .flatMap((file) => readFileSync(file, 'utf8').match(/\bdocs\/[\w/-]+\.md\b/g) ?? []);
  expect(named).not.toEqual([]);
  expect(named.filter((page) => !existsSync(page))).toEqual([]);
});
