/** A window of the served editor: a fresh Chromium, and the extension host that the server starts for it. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { extensionHosts, type Server } from './code-server';
import { descendants, kill } from './processes';

/** Generous, for a busy two-core machine. */
export const STEP_LIMIT_MS = 30_000;
export const LOAD_LIMIT_MS = 120_000;

function findChromium(): string {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)));
  const path = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!path) throw new Error('Chromium is not on the PATH: install it, or set CHROMIUM to its executable.');
  return path;
}

export async function createWindow(server: Server) {
  const otherHosts = extensionHosts(server);
  const ownHosts = () => extensionHosts(server).filter((pid) => !otherHosts.includes(pid));
  const browser = await chromium.launch({
    executablePath: findChromium(),
    // No name resolves, so the workbench reaches nothing but the server.
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    locale: 'en-US',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(STEP_LIMIT_MS);

  const processes = () => ownHosts().flatMap(descendants);
  return {
    page,
    processes,
    async load(query: Record<string, string>) {
      await page.goto(`${server.url}/?${new URLSearchParams(query)}`, { timeout: LOAD_LIMIT_MS });
    },
    async close() {
      // The server would keep the extension host for hours, in case the window came back.
      const started = [...ownHosts(), ...processes().map(({ pid }) => pid)];
      await browser.close();
      started.forEach(kill);
    },
  };
}
