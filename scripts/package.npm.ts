/** Runs before and after `npm pack`. The tarball serves every platform, so it takes all the binaries. */
import { rmSync } from 'node:fs';
import { copyRuntime } from './package.runtime';

if (process.env.npm_lifecycle_event === 'prepack') copyRuntime('.');
else rmSync('dist/node_modules', { recursive: true, force: true });
