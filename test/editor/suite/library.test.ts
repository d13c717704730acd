import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import * as vscode from 'vscode';
import { uriOf } from './steps';

const api = () => vscode.extensions.getExtension('captionwalk.captionwalk').activate();

describe('Another extension', () => {
  it('builds a graph of its own', async () => {
    const { MixedMediaGraph } = await api();
    const graph = new MixedMediaGraph({ tags: { kind: 'tokens' } });
    graph.set('a', { tags: ['sea', 'boat'] });
    graph.set('b', { tags: ['sea'] });
    assert.equal(graph.count(graph.tokenNode('tags', 'sea')), 2);
  });

  it('gets suggestions from an engine in a worker thread', async () => {
    const { startEngine } = await api();
    const engine = startEngine({ folder: uriOf('.').fsPath, preset: 'offline' }, {});
    try {
      await engine.settled();
      const terms = (await engine.suggest('sea-9.png', { top: 3 })).map(({ term }) => term);
      assert.deepEqual(terms.sort(), ['blue', 'sea', 'waves']);
    } finally {
      await engine.close();
    }
  });
});
