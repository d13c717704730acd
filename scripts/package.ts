/** `npm run package`: writes this platform's VSIX into the project's root. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { layOutExtension, packExtension, VSIX_NAME } from './package.vsix';

const directory = mkdtempSync(join(tmpdir(), 'captionwalk-package-'));
process.on('exit', () => rmSync(directory, { recursive: true, force: true }));

layOutExtension(directory);
void packExtension(directory, resolve(VSIX_NAME));
