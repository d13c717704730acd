import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findModel } from '../src/engine/model';
import { firstFolder, readDemo } from './demo-data';
import { layOutDemo } from './demo-layout';

const root = join(__dirname, '..');
const [UNCAPTIONED, CAPTIONED] = ['demo/uncaptioned', 'demo/captioned'];
const CLI = 'dist/cli.js';

function show(heading: string, ...args: string[]): void {
  const typed = args.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg));
  console.log(`\n${heading}\n$ node ${CLI} ${typed.join(' ')}\n`);
  const { status } = spawnSync(process.execPath, [CLI, ...args], { cwd: root, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

const pictures = readDemo();

async function showNoCaptions(): Promise<void> {
  const first = firstFolder(pictures);
  layOutDemo(join(root, UNCAPTIONED), first);

  show(`${first.length} emoji with no captions, and no names but numbers.`, 'index', UNCAPTIONED);
  // Where the download has failed, as with no network, the command has said why.
  if ((await findModel('siglip2-base')).state === 'ready') {
    show('Keywords from the pictures alone:', 'suggest', UNCAPTIONED, '--top', '3');
    show('A search in plain words:', 'search', UNCAPTIONED, '--text', 'a bird', '--top', '3');
  } else {
    console.log(
      '\nKeywords with no captions, and search in plain words, need the word model. The rest does not.',
    );
  }
}

function showCaptions(): void {
  layOutDemo(join(root, CAPTIONED), pictures);

  // The first uncaptioned picture of each subfolder: a spread, and not picked for its results.
  const heldOut = pictures
    .filter(({ file, split }) => split === 'test' && existsSync(join(root, CAPTIONED, file)))
    .map(({ file }) => file);
  const subfolders = new Set(heldOut.map((file) => `${file.split('/')[0]}/`));
  const examples = [...subfolders].flatMap((name) => heldOut.find((file) => file.startsWith(name)) ?? []);

  // The word model would take minutes over so many pictures.
  const quick = ['--preset', 'quick'];
  show('All the emoji with their own keywords, and a fifth without.', 'index', CAPTIONED, ...quick);
  show('Keywords learned from those captions:', 'suggest', CAPTIONED, ...examples, ...quick);
  show(
    'Similar terms:',
    'terms',
    CAPTIONED,
    'fruit',
    'ocean',
    'music',
    'weather',
    'love',
    '--top',
    '6',
    ...quick,
  );
}

const INVITATION = `
To try it in VS Code:

  code --extensionDevelopmentPath="${root}" "${join(root, UNCAPTIONED)}"

Right-click a picture and choose Suggest Keywords, or run Open Workbench.
In ${CAPTIONED}, open a .txt and type a comma at the end of its line.`;

void showNoCaptions().then(() => {
  showCaptions();
  console.log(INVITATION);
});
