import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { replaceFiles } from './build.dist.mjs';
import { libraryEntryPoints, loadLibrariesOnUse } from './build.libraries.mjs';

const shared = { bundle: true, sourcemap: 'linked', metafile: true, logLevel: 'warning' };

const programs = {
  extension: 'src/extension/activate.ts',
  cli: 'src/cli/main.ts',
  library: 'src/engine/library.ts',
  worker: 'src/engine/process/worker-thread.ts',
  indexer: 'src/engine/indexer/indexer-process.ts',
  fetch: 'src/engine/indexer/fetch-thread.ts',
  extractor: 'src/engine/indexer/extractor-process.ts',
  analyst: 'src/engine/analyst/analyst-process.ts',
  model: 'src/engine/model-process.ts',
  gpu: 'src/engine/gpu/gpu-process.ts',
  writer: 'src/engine/writer/writer-process.ts',
  documents: 'src/captions/documents/index.ts',
  article: 'src/engine/sentences/article.ts',
  'paper-methods': 'src/engine/paper-methods.ts',
  'clip-tokens': 'src/engine/queries/clip-tokens.ts',
  // The extension loads these when it first needs them.
  sidecar: 'src/engine/sidecar-pairing.ts',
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
    entryPoints: { ...programs, ...libraryEntryPoints },
    platform: 'node',
    target: 'node20',
    // Names stay, for stack traces and profiles.
    minifyWhitespace: true,
    minifySyntax: true,
    // `import()` becomes `require`, so that packages need only their CommonJS files.
    supported: { 'dynamic-import': false },
    // Only this build lets the languages that we do not use be left out.
    alias: { stopword: 'stopword/dist/stopword.esm.mjs' },
    plugins: [loadLibrariesOnUse],
    // Native packages find their binaries beside themselves, and #dist names our own programs at run time.
    // libheif is LGPL, so it stays a file that users can replace.
    external: [
      'vscode',
      'sharp',
      'lmdb',
      'libheif-js',
      'onnxruntime-node',
      'usearch',
      '@napi-rs/xattr',
      '#dist/*',
      '*.wasm',
    ],
    // The JPEG XL decoder would look for its WebAssembly by its own address, but is handed it.
    logOverride: { 'empty-import-meta': 'silent' },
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

/** The directories of the packages that each built file holds code from, for the third-party notices. */
function bundledPackages(results) {
  const outputs = results.flatMap(({ metafile }) => Object.entries(metafile.outputs));
  return Object.fromEntries(
    outputs.map(([file, { inputs }]) => {
      const packages = Object.keys(inputs).flatMap(
        (input) => /(?:node_modules\/(?:@[^/]+\/)?[^/]+\/)+/.exec(input)?.[0].slice(0, -1) ?? [],
      );
      return [file.slice(file.indexOf('/') + 1), [...new Set(packages)]];
    }),
  );
}

async function build(outdir) {
  const results = await Promise.all(builds.map((options) => esbuild.build({ ...options, outdir })));
  writeFileSync(join(outdir, 'bundled.json'), JSON.stringify(bundledPackages(results)));
  const types = ['-p', 'tsconfig.types.json', '--outDir', join(outdir, 'types')];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...types], { stdio: 'inherit' });
}

if (process.argv.includes('--watch')) {
  for (const options of builds) {
    await (await esbuild.context({ ...options, outdir: 'dist', logLevel: 'info' })).watch();
  }
} else {
  await replaceFiles('dist', build);
}
