/** Installs the package as users do, which needs the npm registry. The git URL gives the last commit. */
import { exec } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { name, version } from '../../package.json';
import { isolateUser } from '../fixtures/isolation';
import { FAMILIES, makeCollection } from '../fixtures/pictures';

const root = mkdtempSync(join(tmpdir(), 'captionwalk-install-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

// npm keeps the user's proxy, but not the settings that `npm run` took from our .npmrc.
const npmEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^npm_config_(onnx|local_prefix)/.test(key)),
);
const shell = async (command, cwd, env = process.env) =>
  (await promisify(exec)(command, { cwd, env })).stdout.trim();
const npm = (args, cwd) => shell(`npm ${args} --prefer-offline --no-audit`, cwd, npmEnvironment);

const TARBALL = join(root, `${name}-${version}.tgz`);
const GIT_URL = `git+${pathToFileURL('.')}`;
const ON_WINDOWS = process.platform === 'win32';

const PROGRAM = `import { type Engine, openEngine } from 'captionwalk';
  const engine: Engine = openEngine({ folder: 'photos', preset: 'offline', store: 'library-store' });
  await engine.settled();
  const { file } = (await engine.items()).filter(({ keywords }) => keywords.length === 0)[0];
  const [{ term }] = await engine.suggest(file);
  // @ts-expect-error: with types that did not resolve, this would pass.
  const wrong: number = term;
  console.log(JSON.stringify({ file, term }));
  await engine.close();`;

const keywordsOf = (file) => FAMILIES.find(({ name }) => file.startsWith(name)).keywords;

describe.each([
  { way: 'the tarball, with no scripts', source: TARBALL, flags: '--ignore-scripts --engine-strict' },
  { way: 'a git URL', source: GIT_URL, flags: '' },
  { way: 'a git URL, globally', source: GIT_URL, flags: '--global' },
])('installed from $way', ({ source, flags }) => {
  const prefix = mkdtempSync(join(root, 'prefix-'));
  const isGlobal = flags === '--global';
  const project = isGlobal && !ON_WINDOWS ? join(prefix, 'lib') : prefix;
  const bin = join(prefix, isGlobal ? (ON_WINDOWS ? '' : 'bin') : 'node_modules/.bin', name);
  const installed = join(project, 'node_modules', name);
  const cli = async (args) =>
    (await shell(`"${bin}" ${args} --preset offline --json`, project))
      .split('\n')
      .map((row) => JSON.parse(row));

  beforeAll(async () => {
    if (source === TARBALL) await npm(`pack --pack-destination "${root}"`, '.');
    await npm(`install ${flags} --prefix "${prefix}" "${source}"`, prefix);
    isolateUser(prefix);
    mkdirSync(join(project, 'photos'));
    await makeCollection(join(project, 'photos'));
  });

  test("the command line indexes a folder, and suggests each family's keywords", async () => {
    expect(await cli('index photos')).toMatchObject([{ items: 33, problems: [] }]);
    const rows = await cli('suggest photos --top 3');
    expect(rows).toHaveLength(9);
    for (const { file, keywords } of rows) {
      expect(keywords.map(({ term }) => term).sort()).toEqual(keywordsOf(file).toSorted());
    }
  });

  test('a program that uses the library passes the type check, and gets a right suggestion', async () => {
    writeFileSync(join(project, 'program.mts'), PROGRAM);
    const compiler = resolve('node_modules/typescript/bin/tsc');
    await shell(`node "${compiler}" --strict --module nodenext --target es2023 program.mts`, project);
    const { file, term } = JSON.parse(await shell('node program.mjs', project));
    expect(keywordsOf(file)).toContain(term);
  });

  test('the native libraries that it carries load', async () => {
    const code = `[typeof require('onnxruntime-node').Tensor, typeof require('usearch').Index].join()`;
    expect(await shell(`node -p "${code}"`, join(installed, 'dist'))).toBe('function,function');
  });

  test('it has notices, and no development tools, source maps, CUDA libraries or path of the checkout', () => {
    expect(existsSync(join(installed, 'node_modules/esbuild'))).toBe(false);
    expect(readFileSync(join(installed, 'THIRD-PARTY-NOTICES.txt'), 'utf8')).toMatch(/^commander \d/m);
    const files = readdirSync(join(installed, 'dist'), { recursive: true, encoding: 'utf8' });
    expect(files.filter((file) => /\.map$|cuda/i.test(file))).toEqual([]);
    const namesCheckout = (file) =>
      readFileSync(join(installed, 'dist', file), 'utf8').includes(resolve('src'));
    expect(files.filter((file) => /\.(js|ts)$/.test(file)).filter(namesCheckout)).toEqual([]);
  });
});
