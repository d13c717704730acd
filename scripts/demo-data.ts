import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import emojis from 'emojibase-data/en/data.json';
import meta from 'emojibase-data/meta/groups.json';
import type { LabelledPicture } from './demo-layout';

/**
 * Fluent Emoji's pictures with Unicode's English keywords. Emojibase nests skin-tone variants under
 * their base emoji, and they are left there: near-duplicates would flatter the suggestions.
 */
export function readDemo(): LabelledPicture[] {
  const assets = join(dirname(require.resolve('@lobehub/fluent-emoji-3d/package.json')), 'assets');
  const assetByCode = new Map(readdirSync(assets).map((name) => [codePoints(name.split('.')[0]), name]));
  const groupNames: Record<number, string> = meta.groups;

  return emojis.flatMap(({ hexcode, label, group, tags }) => {
    const code = codePoints(hexcode);
    const asset = assetByCode.get(code);
    if (!asset || !tags || group === undefined) return [];
    return {
      file: `${groupNames[group]}/${slug(label)}.webp`,
      path: join(assets, asset),
      split: createHash('sha256').update(code).digest().readUInt32BE() % 5 === 0 ? 'test' : 'train',
      keywords: tags,
    };
  });
}

const FIRST_GROUPS = ['animals-nature', 'food-drink', 'travel-places', 'activities'];
const FIRST_PER_GROUP = 8;

/** A few pictures of everyday things with no captions, under names that give nothing away. */
export function firstFolder(pictures: LabelledPicture[]): LabelledPicture[] {
  const chosen = FIRST_GROUPS.flatMap((group) => {
    const members = pictures.filter(({ file, split }) => split === 'test' && file.startsWith(`${group}/`));
    // Evenly spaced, and not picked for their results.
    return Array.from(
      { length: FIRST_PER_GROUP },
      (_, index) => members[Math.floor((index * members.length) / FIRST_PER_GROUP)],
    );
  });
  return chosen.map((picture, index) => ({ ...picture, file: `${String(index + 1).padStart(2, '0')}.webp` }));
}

/** The two packages differ on where they spell out the variation selector U+FE0F. */
function codePoints(hexcode: string): string {
  return hexcode.toLowerCase().replaceAll('-fe0f', '');
}

function slug(label: string): string {
  return label
    .replace('#', 'hash')
    .replace('*', 'asterisk')
    .normalize('NFD')
    .replace(/[\p{M}’]/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
}
