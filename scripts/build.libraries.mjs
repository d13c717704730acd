/**
 * Most of a program's start-up goes on parsing code that it never runs. So each of these large libraries is a
 * file of its own in dist/libraries, which every program shares and loads when it first reads one of its exports.
 * With them bundled in, the indexer took 164 ms of processor time to load in place of 82, and 7 MB more memory.
 */
const LIBRARIES = {
  iconv: 'iconv-lite',
  hub: '@huggingface/hub',
  matrix: 'ml-matrix',
  mediabunny: 'mediabunny',
  onnx: 'onnx-proto',
  openai: 'openai',
  papaparse: 'papaparse',
  parquet: 'hyparquet',
  'parquet-codecs': 'hyparquet-compressors',
  parse5: 'parse5',
  saxes: 'saxes',
  tokenizers: '@huggingface/tokenizers',
  toml: 'toml-eslint-parser',
  undici: 'undici',
  yaml: 'yaml',
};

export const libraryEntryPoints = Object.fromEntries(
  Object.entries(LIBRARIES).map(([name, specifier]) => [`libraries/${name}`, specifier]),
);

// esbuild reads a module's own properties at import, but keeps its prototype. So the proxy is the prototype.
const standIn = (name) => `
  let library;
  module.exports = Object.create(new Proxy({}, {
    get(_, key) {
      if (key === '__esModule') return true;
      if (key === 'then') return undefined;
      library ??= require('./libraries/${name}.js');
      return key === 'default' && !library.__esModule ? library : library[key];
    },
  }));`;

export const loadLibrariesOnUse = {
  name: 'libraries',
  setup(build) {
    for (const [name, specifier] of Object.entries(LIBRARIES)) {
      build.onResolve({ filter: new RegExp(`^${specifier}$`) }, ({ importer, kind }) =>
        kind === 'entry-point' || importer.includes('node_modules')
          ? undefined
          : { path: name, namespace: 'library' },
      );
    }
    build.onLoad({ filter: /./, namespace: 'library' }, ({ path }) => ({ contents: standIn(path) }));
    build.onResolve({ filter: /./, namespace: 'library' }, ({ path }) => ({ path, external: true }));
  },
};
