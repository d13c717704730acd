import { execFileSync } from 'node:child_process';
import * as esbuild from 'esbuild';

const shared = { bundle: true, outdir: 'dist', sourcemap: 'linked', logLevel: 'warning' };

const programs = {
  extension: 'src/extension/activate.ts',
  cli: 'src/cli/main.ts',
  library: 'src/engine/library.ts',
  worker: 'src/engine/worker-thread.ts',
  indexer: 'src/engine/indexer/indexer-process.ts',
  extractor: 'src/engine/indexer/extractor-process.ts',
  analyst: 'src/engine/analyst/analyst-process.ts',
  model: 'src/engine/model-process.ts',
  documents: 'src/captions/documents/index.ts',
  article: 'src/engine/sentences/article.ts',
  'clip-tokens': 'src/engine/queries/clip-tokens.ts',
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

const builds = [
  {
    ...shared,
    entryPoints: programs,
    platform: 'node',
    target: 'node20',
    // Native packages find their binaries beside themselves, and #dist names our own programs at run time.
    // libheif is LGPL, so it stays a file that users can replace.
    external: ['vscode', 'sharp', 'lmdb', 'libheif-js', 'onnxruntime-node', 'usearch', '#dist/*'],
  },
  {
    ...shared,
    entryPoints: pages,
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
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], {
    stdio: 'inherit',
  });
}
