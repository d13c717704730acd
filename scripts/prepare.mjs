/** npm runs this after `npm ci`, before `npm pack`, and twice in its clone when it installs us from git. */
import { execSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/**
 * npm gets its clone ready by running `npm install` in it, which by a bug inherits `--global`. That installs no
 * development tools, and replaces our place among the global packages, with the dependencies that were being
 * unpacked there, by a link to the clone, which is about to be deleted.
 */
function repairGlobalInstall() {
  const place = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'captionwalk');
  const isLinkedHere =
    lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() &&
    realpathSync(place) === realpathSync('.');
  if (isLinkedHere) {
    rmSync(place);
    mkdirSync(place);
  }
  execSync('npm ci --global=false --location=project --prefix=. --include=dev --ignore-scripts', {
    stdio: 'inherit',
  });
  if (!isLinkedHere) return;
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const dependencies = Object.keys(packages).filter((path) => !packages[path].dev && existsSync(path));
  for (const path of ['package.json', ...dependencies]) cpSync(path, join(place, path), { recursive: true });
}

// npm sets this for the first of the two runs. Only the second is followed by packing.
if (!process.env._PACOTE_NO_PREPARE_) {
  for (const args of ['scripts/build.mjs', '--import tsx scripts/package.npm.ts']) {
    execSync(`node ${args}`, { stdio: 'inherit' });
  }
} else if (!existsSync('node_modules/esbuild')) {
  repairGlobalInstall();
}
