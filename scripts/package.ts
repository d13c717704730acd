/** `npm run package [-- all | TARGET ...]`: writes VSIX files into the project's root. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { TARGETS, THIS_TARGET } from './package.targets';
import { layOutExtension, packExtension, vsixName } from './package.vsix';

const scratch = mkdtempSync(join(tmpdir(), 'captionwalk-package-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

async function packTargets(names: string[]): Promise<void> {
  const targets = names.flatMap((name) => (name === 'all' ? TARGETS : name));
  const unknown = targets.find((target) => !TARGETS.includes(target));
  if (unknown) throw new Error(`There is no package for ${unknown}. Name ${TARGETS.join(', ')} or all.`);
  for (const target of new Set(targets)) {
    layOutExtension(join(scratch, target), target);
    await packExtension(join(scratch, target), resolve(vsixName(target)), target);
  }
}

const names = process.argv.slice(2);
packTargets(names.length > 0 ? names : [THIS_TARGET]).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
