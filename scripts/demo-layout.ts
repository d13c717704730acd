import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';

export interface LabelledPicture {
  /** Its name in the folder that is laid out. */
  file: string;
  /** Where it is copied from. */
  path: string;
  /** A `test` picture is left without a caption. */
  split: 'train' | 'test';
  keywords: string[];
}

/** Lays pictures out as a user's folder, with a sidecar for each `train` one. It overwrites nothing. */
export function layOut(folder: string, pictures: LabelledPicture[]): void {
  for (const { file, path, split, keywords } of pictures) {
    const picture = join(folder, file);
    const sidecar = join(dirname(picture), `${parse(picture).name}.txt`);
    mkdirSync(dirname(picture), { recursive: true });
    if (!existsSync(picture)) copyFileSync(path, picture);
    if (split === 'train' && !existsSync(sidecar)) writeFileSync(sidecar, `${keywords.join(', ')}\n`);
  }
}

const CREDITS = `# Credits

- Pictures: Microsoft's Fluent Emoji, from the package \`@lobehub/fluent-emoji-3d\` (MIT).
- Keywords: the Unicode Consortium's CLDR annotations, from the package \`emojibase-data\` (MIT).

Delete this folder and run \`npm run demo\` to start again.
`;

/** The credits come last and mark the folder as done, so that a caption the user deleted stays deleted. */
export function layOutDemo(folder: string, pictures: LabelledPicture[]): void {
  const credits = join(folder, 'CREDITS.md');
  if (existsSync(credits)) return;
  layOut(folder, pictures);
  writeFileSync(credits, CREDITS);
}
