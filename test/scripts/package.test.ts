import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { layOutExtension } from '../../scripts/package.vsix';

let directory;
let shipped;

beforeAll(async () => {
  directory = realpathSync(mkdtempSync(join(tmpdir(), 'captionwalk-package-')));
  layOutExtension(directory);
  shipped = await listFiles({ cwd: directory, packageManager: PackageManager.None });
});
afterAll(() => rmSync(directory, { recursive: true }));

test('the package holds the extension, without maps, sources or the command line', () => {
  expect(shipped).toContain('dist/extension.js');
  expect(shipped).not.toContain('dist/cli.js');
  expect(shipped.filter((file) => /\.(map|ts|cc|cpp|h)$/.test(file))).toEqual([]);
});

test('the package holds every dependency and no development tool', () => {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  for (const name of Object.keys(dependencies)) {
    expect(shipped).toContain(`dist/node_modules/${name}/package.json`);
  }
  expect(shipped.filter((file) => /node_modules\/(esbuild|vitest|typescript)\//.test(file))).toEqual([]);
});

test('the packaged extension finds its own programs', () => {
  const { resolve } = createRequire(join(directory, 'dist/extension.js'));
  expect(resolve('#dist/worker')).toBe(join(directory, 'dist/worker.js'));
});

// code-server has no Electron, so the editor tests would pass with native sharp too.
test('the packaged sharp is WebAssembly on Linux and native elsewhere', () => {
  const isWasm = execFileSync(process.execPath, ['-p', `String('emscripten' in require('sharp').versions)`], {
    cwd: join(directory, 'dist'),
    encoding: 'utf8',
  });
  expect(isWasm.trim()).toBe(String(process.platform === 'linux'));
});

test("the package holds ONNX Runtime's binaries for this platform alone, and they load", () => {
  const binaries = shipped.filter((file) => file.includes('onnxruntime-node/bin/'));
  expect(binaries.filter((file) => !file.includes(`/${process.platform}/${process.arch}/`))).toEqual([]);
  expect(binaries).toContainEqual(expect.stringMatching(/\.node$/));
  const loaded = execFileSync(process.execPath, ['-p', `require('onnxruntime-node').env.versions.node`], {
    cwd: join(directory, 'dist'),
    encoding: 'utf8',
  });
  expect(loaded).toMatch(/^1\.27\./);
});
