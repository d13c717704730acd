/**
 * The Mocha suite, which runs inside the extension host of desktop VS Code or of code-server.
 *
 * To add a test, write test/editor/suite/NAME.test.ts with `describe` and `it` from 'mocha', 'node:assert'
 * and the 'vscode' API. All files share one window, opened on the collection of test/fixtures/pictures.ts:
 * `vscode.workspace.workspaceFolders[0]`. Run it with `npm run test:editor -- suite/NAME`.
 */
import { basename, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { format } from 'node:util';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import type { Server } from './code-server';
import { collectionFolder } from './folders';
import { writeSettings } from './settings';
import { createWindow } from './window';

const SUITE_LIMIT_MS = 15 * 60_000;
/** The workbench's own log arrives mixed with Mocha's report. */
const WORKBENCH_CHATTER =
  /^(Resolv\w+ connection token|Creating a socket|\[reconnection-|\[Service Worker|\w+ (fetching )?additional builtin)/;

/** Bundles the tests into the laid-out extension, to share its API object and packages. Gives the loader. */
export async function bundleSuite(files: string[], extension: string): Promise<string> {
  const outdir = join(extension, 'dist/suite');
  const mocha = require.resolve('mocha');
  await build({
    entryPoints: [join(__dirname, 'suite-loader.ts'), ...files].map((file) => ({
      in: file,
      out: basename(file, '.ts'),
    })),
    outdir,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'sharp', 'lmdb'],
    plugins: [
      {
        // The loader and every test file must see the same Mocha.
        name: 'shared-mocha',
        setup: (bundler) => bundler.onResolve({ filter: /^mocha$/ }, () => ({ path: mocha, external: true })),
      },
    ],
  });
  return join(outdir, 'suite-loader.js');
}

export async function runSuiteOnDesktop(directory: string, extension: string, loader: string) {
  const userData = join(directory, 'user-data');
  writeSettings(userData);
  const code = await runTests({
    extensionDevelopmentPath: extension,
    extensionTestsPath: loader,
    launchArgs: [
      await collectionFolder(),
      `--user-data-dir=${userData}`,
      `--extensions-dir=${join(directory, 'extensions')}`,
    ],
  });
  return code === 0;
}

export async function runSuiteInServer(server: Server, extension: string, loader: string) {
  writeSettings(server.userData);
  const remote = (path: string) => `vscode-remote://${new URL(server.url).host}${path}`;
  const payload = JSON.stringify([
    ['extensionDevelopmentPath', remote(extension)],
    ['extensionTestsPath', remote(loader)],
  ]);
  const folder = await collectionFolder();
  const { page, load, close } = await createWindow(server);
  try {
    await page.exposeFunction('codeAutomationLog', (_level: string, args: unknown[]) => {
      const line = format(...args);
      if (!WORKBENCH_CHATTER.test(line)) console.log(line);
    });
    const exit = new Promise<number>((resolve, reject) => {
      page.on('crash', () => reject(new Error('Chromium crashed during the suite.')));
      delay(SUITE_LIMIT_MS).then(() => reject(new Error('The suite did not finish.')));
      page
        .exposeFunction('codeAutomationExit', resolve)
        .then(() => load({ folder, payload }))
        .catch(reject);
    });
    return (await exit) === 0;
  } finally {
    await close();
  }
}
