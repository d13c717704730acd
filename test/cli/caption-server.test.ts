import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { mockCaptionServer } from '../fixtures/caption-server';
import { sandbox } from './run-cli';

const { run, makeFolder, store } = sandbox();
afterEach(() => vi.unstubAllEnvs());

test("the server's key comes from its variable, and is neither printed nor stored", async () => {
  const key = 'open-sesame';
  const { url } = await mockCaptionServer({ answer: 'A sun in a red sky.', key });
  await makeFolder('keyed', [null]);
  vi.stubEnv('CAPTIONWALK_SERVER_KEY', key);
  vi.stubEnv('OPENAI_LOG', 'debug');
  const { stdout, stderr } = await run(['describe', 'keyed', '--preset', 'offline', '--server', url]);
  expect(stdout).toContain('A sun in a red sky.');
  const stored = readdirSync(store, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name)));
  expect(stored).not.toEqual([]);
  expect([stdout, stderr, ...stored].filter((each) => each.includes(key))).toEqual([]);
});
