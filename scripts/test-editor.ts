/**
 * `npm run test:editor [-- suite | journeys | suite/NAME | NAME ...]`: tests the packaged extension in a real
 * editor. NAME is part of a file's name in test/editor/journeys, or with `suite/` in test/editor/suite.
 */
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { hasCodeServer, type Server, startServer } from '../test/editor/rig/code-server';
import { startGroup, stopGroups } from '../test/editor/rig/processes';
import { bundleSuite, runSuiteInServer, runSuiteOnDesktop } from '../test/editor/rig/suite';
import { isolateUser } from '../test/fixtures/isolation';
import { layOutExtension, packExtension, vsixName } from './package.vsix';

function selectTests(names: string[]) {
  const files = readdirSync('test/editor', { recursive: true, encoding: 'utf8' })
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.test.ts'))
    .sort();
  const selected = (names.length > 0 ? names : ['suite', 'journeys']).flatMap((name) => {
    const [, kind = 'journeys', part = ''] = /^(?:(suite|journeys)(?:\/|$))?(.*)/.exec(name) ?? [];
    const matches = files.filter((file) => file.startsWith(`${kind}/`) && file.includes(part, kind.length));
    if (matches.length === 0) throw new Error(`No test in test/editor/${kind} matches "${name}".`);
    return matches.map((file) => `test/editor/${file}`);
  });
  const within = (kind: string) => [...new Set(selected)].filter((file) => file.includes(`/${kind}/`));
  return { suite: within('suite'), journeys: within('journeys') };
}

async function runJourneys(server: Server, files: string[]): Promise<boolean> {
  const vitest = startGroup(
    process.execPath,
    ['node_modules/vitest/vitest.mjs', 'run', '--config', 'test/editor/rig/vitest.config.mts', ...files],
    {
      stdio: ['ignore', 'inherit', 'inherit'],
      env: { ...process.env, EDITOR_SERVER: JSON.stringify(server) },
    },
  );
  const [code] = await once(vitest, 'exit');
  return code === 0;
}

/** All that the run and its children write goes into one directory, which goes when the run ends. */
function isolateRun(): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'captionwalk-')));
  process.env[process.platform === 'win32' ? 'TEMP' : 'TMPDIR'] = directory;
  isolateUser(directory);
  process.on('exit', () => {
    stopGroups();
    rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return directory;
}

async function testEditor(names: string[]): Promise<boolean> {
  const { suite, journeys } = selectTests(names);
  const directory = isolateRun();
  const extension = join(directory, 'extension');
  mkdirSync(extension);
  layOutExtension(extension);

  if (!hasCodeServer()) {
    console.log('The journeys need code-server, which was not found: see docs/development.md.');
    return suite.length > 0 && runSuiteOnDesktop(directory, extension, await bundleSuite(suite, extension));
  }

  const vsix = join(directory, vsixName());
  await packExtension(extension, vsix);
  const server = await startServer(directory, vsix);
  const suitePassed =
    suite.length === 0 || (await runSuiteInServer(server, extension, await bundleSuite(suite, extension)));
  const journeysPassed = journeys.length === 0 || (await runJourneys(server, journeys));
  return suitePassed && journeysPassed;
}

testEditor(process.argv.slice(2)).then(
  (passed) => process.exit(passed ? 0 : 1),
  (error) => {
    console.error(error.message);
    process.exit(1);
  },
);
