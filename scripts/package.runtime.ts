/**
 * ONNX Runtime's install script downloads CUDA libraries, and our .npmrc has no say where a user installs us.
 * So it is no dependency: every package carries it in dist/node_modules, where npm runs no script.
 */
import { cpSync } from 'node:fs';
import { join } from 'node:path';

const PARTS = [
  ...['node/package.json', 'node/dist', 'node/bin', 'common/package.json', 'common/dist/cjs'].map(
    (part) => `onnxruntime-${part}`,
  ),
  ...['package.json', 'javascript/dist/cjs', 'prebuilds'].map((part) => `usearch/${part}`),
  'node-gyp-build',
  'bindings',
  'file-uri-to-path',
];

export function copyRuntime(directory: string, filter?: (source: string) => boolean): void {
  for (const path of PARTS.map((part) => `node_modules/${part}`)) {
    cpSync(path, join(directory, 'dist', path), { recursive: true, filter });
  }
}
