/** The packages that are not bundled, and which of their files each platform needs. */
import { cpSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import picomatch from 'picomatch';

/**
 * ONNX Runtime's install script downloads CUDA libraries. USearch's compiles where it has no binary, and it
 * declares Node 22. So neither is a dependency: we carry them in dist/node_modules, where npm runs no script.
 */
const CARRIED = [
  { names: ['onnxruntime-node', 'onnxruntime-common'], lacks: 'darwin-x64' },
  { names: ['usearch', 'node-gyp-build', 'bindings', 'file-uri-to-path'], lacks: 'win32-arm64' },
];

export const carriedPackages = (target?: string) =>
  CARRIED.filter(({ lacks }) => lacks !== target).flatMap(({ names }) =>
    names.map((name) => `node_modules/${name}`),
  );

// Their licences are in the third-party notices.
const isUnused = picomatch(
  [
    '**/*.{map,md,mjs,ts,cts,mts,gyp,gypi}',
    '**/{.*,benchmark,esm,test,tests}',
    '{*,@*/*}/node_modules',
    '{lmdb,msgpackr}/!(dist|package.json|LICENSE)',
    'msgpackr/dist/!(node.cjs)',
    'msgpackr-extract/{bin,src}',
    'sharp/{install,src}',
    'onnxruntime-*/{lib,script}',
    'usearch/{c,cmake,cpp,include,numkong}',
    'usearch/javascript/!(dist)',
    // Of libheif's four builds, one is used.
    'libheif-js/libheif',
    'libheif-js/libheif-wasm/libheif.{js,wasm}',
    // The JPEG XL decoder's script is bundled, which leaves its WebAssembly.
    '@jsquash/jxl/{*.js,codec/!(dec),codec/dec/*.js}',
    // One Node-API binary serves every version of Node and Electron.
    '**/*.{abi*,musl}.node',
    // A second copy of libonnxruntime.1.dylib, which is the name that the binding asks for.
    '**/libonnxruntime.1.*.dylib',
    // A graphics card is reached through WebGPU, which needs only the shader compiler beside this.
    '**/DirectML.dll',
  ],
  { dot: true },
);

function isForAnotherTarget(path: string, target: string): boolean {
  const [, os, cpus] = /\/(?:napi-v\d+|prebuilds)\/(\w+)[/-]([\w+]+)$/.exec(path) ?? [];
  return os !== undefined && !cpus.split('+').some((cpu) => `${os}-${cpu}` === target);
}

/** Copies the package at `path` in `project` into `directory`'s dist. With no target, it serves them all. */
export function copyPackage(project: string, path: string, directory: string, target?: string): void {
  cpSync(join(project, path), join(directory, 'dist', path), {
    recursive: true,
    filter(source) {
      const file = relative(join(project, 'node_modules'), source).replaceAll(sep, '/');
      return !isUnused(file) && !(target && isForAnotherTarget(file, target));
    },
  });
}
