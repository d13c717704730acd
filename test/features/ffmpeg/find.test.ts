import { chmodSync } from 'node:fs';
import { delimiter, relative } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { findFfmpeg } from '../../../src/features/ffmpeg/find';
import { workspace } from '../../fixtures/workspace';

afterEach(() => vi.unstubAllEnvs());

it('finds a bare name in the absolute directories of the PATH alone, and a path as it is', () => {
  const { folder, at } = workspace({ ffmpeg: '' });
  chmodSync(at('ffmpeg'), 0o755);
  vi.stubEnv('PATH', ['', '.', relative(process.cwd(), folder)].join(delimiter));
  expect(findFfmpeg()).toBeUndefined();
  expect(findFfmpeg(at('ffmpeg'))).toBe(at('ffmpeg'));
  expect(findFfmpeg(folder)).toBeUndefined();
  vi.stubEnv('PATH', folder);
  expect(findFfmpeg()).toBe(at('ffmpeg'));
});
