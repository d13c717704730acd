import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { carriedPackages, copyPackage } from '../../scripts/package.natives';
import { THIS_TARGET } from '../../scripts/package.targets';
import { layOutExtension } from '../../scripts/package.vsix';

let directory;
let shipped;

beforeAll(async () => {
  directory = realpathSync(mkdtempSync(join(tmpdir(), 'captionwalk-package-')));
  layOutExtension(directory);
  shipped = await listFiles({ cwd: directory, packageManager: PackageManager.None });
});
afterAll(() => rmSync(directory, { recursive: true }));

const read = (file) => readFileSync(join(directory, file), 'utf8');
const evaluate = (code) =>
  execFileSync(process.execPath, ['-p', code], { cwd: join(directory, 'dist'), encoding: 'utf8' }).trim();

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
  expect(evaluate(`String('emscripten' in require('sharp').versions)`)).toBe(
    String(process.platform === 'linux'),
  );
});

const LOADED = [
  ['lmdb', `require('lmdb').open().constructor.name`, 'LMDBStore'],
  ['libheif-js', `typeof require('libheif-js/wasm-bundle.js').HeifDecoder`, 'function'],
  ['onnxruntime-node', `require('onnxruntime-node').env.versions.node`, '1.27.0'],
  ['usearch', `String(new (require('usearch').Index)(4).dimensions())`, '4'],
];
const packages = ['node_modules/lmdb', 'node_modules/libheif-js', ...carriedPackages(THIS_TARGET)];

test.each(LOADED.filter(([name]) => packages.includes(`node_modules/${name}`)))(
  'what is left of %s loads',
  (_, code, expected) => {
    expect(evaluate(code)).toBe(expected);
  },
);

test.each(['x64', 'arm64'])("ONNX Runtime for Windows on %s keeps WebGPU's shader compiler", (cpu) => {
  const windows = join(directory, cpu);
  copyPackage('.', 'node_modules/onnxruntime-node', windows, `win32-${cpu}`);
  const binaries = join(windows, 'dist/node_modules/onnxruntime-node/bin/napi-v6/win32', cpu);
  expect(readdirSync(binaries).sort()).toEqual([
    'dxcompiler.dll',
    'dxil.dll',
    'onnxruntime.dll',
    'onnxruntime_binding.node',
  ]);
});

test("of JPEG XL, the package holds the decoder's WebAssembly alone", () => {
  const { resolve } = createRequire(join(directory, 'dist/extractor.js'));
  expect(resolve('@jsquash/jxl/codec/dec/jxl_dec.wasm')).toContain(directory);
  expect(shipped.filter((file) => /jxl_enc|@jsquash.*\.js$/.test(file))).toEqual([]);
});

test('the page in the marketplace has an icon, and no link into the repository', () => {
  expect(shipped).toContain(JSON.parse(read('package.json')).icon);
  for (const page of ['README.md', 'CHANGELOG.md']) expect(read(page)).not.toMatch(/\]\((?!https:)/);
});

test('the notices name what is bundled or copied, with its terms, and nothing else', () => {
  const notices = read('THIRD-PARTY-NOTICES.txt');
  for (const line of [
    /^mediabunny \S+ \(MPL-2.0\)$/m,
    /^@jsquash\/jxl \S+ \(Apache-2.0\)$/m,
    /^libheif-js \S+ \(LGPL-3.0\)$/m,
    /^@vscode\/codicons \S+ \(CC-BY-4.0\)$/m,
    /^\| libvips +\| LGPLv3/m,
    /Mozilla Public License Version 2.0/,
    /GNU LESSER GENERAL PUBLIC LICENSE/,
    /GNU GENERAL PUBLIC LICENSE/,
    /Attribution 4.0 International/,
    /The OpenLDAP Public License/,
  ]) {
    expect(notices).toMatch(line);
  }
  expect(notices).not.toMatch(/^(commander|vitest) \d/m);
});

test('nothing in the package is under the GPL, or under a licence that has not been read', () => {
  const known =
    /^(MIT|MIT-0|ISC|0BSD|BSD-[23]-Clause|Apache-2.0|BlueOak-1.0.0|MPL-2.0|CC-BY-4.0|LGPL-3.0.*)$/;
  const licences = [...read('THIRD-PARTY-NOTICES.txt').matchAll(/^=+\n\S+ \d\S+ \((.+)\)$/gm)].flatMap(
    ([, expression]) => expression.split(' AND '),
  );
  expect(licences).toContain('MIT');
  expect(licences.filter((licence) => !known.test(licence))).toEqual([]);
});
