import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { goesWith, MixedMediaGraph } from '../../src/engine/library';
import { makeCollection } from '../fixtures/pictures';
import { workspace } from '../fixtures/workspace';

const examples = [
  ...readFileSync('docs/reference/library.md', 'utf8').matchAll(/```[jt]s\n(import .*?)```/gs),
].map(([, code]) => code);

/** A directory in which the package is installed. */
function project() {
  const { root, store } = workspace();
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(resolve('.'), join(root, 'node_modules/captionwalk'), 'junction');
  const run = (...args) =>
    execFileSync(process.execPath, args, {
      cwd: root,
      encoding: 'utf8',
      env: { ...process.env, CAPTIONWALK_STORE: store },
    });
  return { root, run };
}

test.for(examples.map((code, index) => ({ code, number: index + 1 })))(
  'example $number of the manual prints what its comments say',
  async ({ code }) => {
    const { root, run } = project();
    await makeCollection(join(root, 'photos'));
    writeFileSync(join(root, 'example.mjs'), transformSync(code, { loader: 'ts' }).code);
    const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
    expect(promised).not.toEqual([]);
    expect(run('example.mjs').trimEnd().split('\n')).toEqual(promised);
  },
);

test('the package can be required', () => {
  expect(project().run('-p', `typeof require('captionwalk').openEngine`).trim()).toBe('function');
});

test('the types accept the examples, and refuse a value of the wrong kind', () => {
  const { root } = project();
  const wrong = `import { MixedMediaGraph } from 'captionwalk';
    new MixedMediaGraph({ tags: { kind: 'tokens' } }).set('a', { tags: [1] });`;
  const files = [...examples, wrong].map((code, index) => {
    writeFileSync(join(root, `${index}.mts`), code);
    return `${index}.mts`;
  });
  const compiler = resolve('node_modules/typescript/bin/tsc');
  const options = ['--noEmit', '--module', 'nodenext', '--target', 'es2023', '--strict', 'false'];
  const { stdout } = spawnSync(process.execPath, [compiler, ...options, ...files], {
    cwd: root,
    encoding: 'utf8',
  });
  expect(stdout.trim().split('\n')).toEqual([
    expect.stringMatching(`^${files.at(-1)}.*'number' is not assignable`),
  ]);
});

test('what goes with an object leaves out what it has, and names what the graph lacks', () => {
  const graph = new MixedMediaGraph({ tags: { kind: 'tokens' } });
  graph.set('a', { tags: ['sea', 'sand'] });
  graph.set('b', { tags: ['sea'] });
  expect(goesWith(graph, { attribute: 'tags', file: 'b' }, 'tags')).toMatchObject([
    { term: 'sand', count: 1 },
  ]);
  expect(() => goesWith(graph, { attribute: 'tags', file: 'c' }, 'tags')).toThrow('No object "c"');
  expect(() => goesWith(graph, { attribute: 'tags', term: 'sky' }, 'tags')).toThrow('No object has "sky"');
  expect(() => goesWith(graph, { attribute: 'tags', term: 'sea' }, 'toString')).toThrow('No attribute');
});

test('the nearest value counts most, whatever the scale of the similarity', () => {
  const graph = new MixedMediaGraph({
    tags: { kind: 'tokens' },
    size: { kind: 'custom', k: 2, similarity: (a, b) => -Math.abs(a - b) },
  });
  for (const [tag, size] of [
    ['small', 1],
    ['large', 9],
    ['large', 10],
  ])
    graph.set(`${size}`, { tags: [tag], size: [size] });
  graph.set('new', { size: [1.5] });
  expect(goesWith(graph, { attribute: 'size', file: 'new' }, 'tags')[0].term).toBe('small');
  expect(() => graph.set('new', { tags: 'small' })).toThrow('must be in an array');
});
