import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readDemo } from './demo-data';
import { layOutDemo } from './demo-layout';

const root = join(__dirname, '..');
const folder = join(root, 'demo');

function show(heading: string, ...args: string[]): void {
  console.log(`\n${heading}\n$ node dist/cli.js ${args.join(' ')}\n`);
  const { status } = spawnSync(process.execPath, ['dist/cli.js', ...args], { cwd: root, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

const pictures = readDemo();
layOutDemo(folder, pictures);

// The first uncaptioned picture of each subfolder: a spread, and not picked for its results.
const uncaptioned = pictures
  .filter(({ file, split }) => split === 'test' && existsSync(join(folder, file)))
  .map(({ file }) => file);
const subfolders = new Set(uncaptioned.map((file) => `${file.split('/')[0]}/`));
const examples = [...subfolders].flatMap((name) => uncaptioned.find((file) => file.startsWith(name)) ?? []);

show('The demo folder: emoji with their keywords, and a fifth without.', 'index', 'demo');
show('Keywords for pictures that came without a caption:', 'suggest', 'demo', ...examples);
show('Similar terms:', 'terms', 'demo', 'fruit', 'ocean', 'music', 'weather', 'love', '--top', '6');

console.log(`
To try it in VS Code:

  code --extensionDevelopmentPath="${root}" "${folder}"

Right-click a picture that has no .txt beside it and choose Suggest Keywords,
or open a .txt and type a comma at the end of its line.`);
