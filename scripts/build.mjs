import { existsSync } from 'node:fs';
import * as esbuild from 'esbuild';

const shared = { bundle: true, outdir: 'dist', sourcemap: 'linked', logLevel: 'warning' };

const programs = {
  extension: 'src/extension/activate.ts',
  cli: 'src/cli/main.ts',
  worker: 'src/engine/worker-thread.ts',
  indexer: 'src/engine/indexer-process.ts',
  extractor: 'src/engine/extractor-process.ts',
  analyst: 'src/engine/analyst-process.ts',
  model: 'src/engine/model-process.ts',
  documents: 'src/captions/documents/index.ts',
  article: 'src/engine/article.ts',
  'clip-tokens': 'src/engine/clip-tokens.ts',
  // The extension loads these when it first needs them.
  sidecar: 'src/engine/sidecar.ts',
  patterns: 'src/engine/patterns.ts',
  'model-fetch': 'src/engine/model.ts',
};
const pages = {
  panel: 'src/webview/panel.tsx',
  evaluation: 'src/webview/evaluation.tsx',
  workbench: 'src/webview/workbench.tsx',
};
const written = (entries) =>
  Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file)));

const builds = [
  {
    ...shared,
    entryPoints: written(programs),
    platform: 'node',
    target: 'node20',
    // Native packages find their binaries beside themselves, and #dist names our own programs at run time.
    // libheif is LGPL, so it stays a file that users can replace.
    external: ['vscode', 'sharp', 'lmdb', 'libheif-js', 'onnxruntime-node', '#dist/*'],
  },
  {
    ...shared,
    entryPoints: written(pages),
    platform: 'browser',
    target: 'es2022',
    minify: true,
    loader: { '.ttf': 'file' },
  },
];

if (process.argv.includes('--watch')) {
  for (const options of builds) await (await esbuild.context({ ...options, logLevel: 'info' })).watch();
} else {
  await Promise.all(builds.map((options) => esbuild.build(options)));
}
