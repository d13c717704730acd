import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { isolateUser } from './fixtures/isolation';

const directory = mkdtempSync(join(tmpdir(), 'captionwalk-user-'));
isolateUser(directory);
afterAll(() => rmSync(directory, { recursive: true, force: true }));
