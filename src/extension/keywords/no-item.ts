import { posix } from 'node:path';
import { isMarkdown } from '../caption-names';
import { readSettings } from '../settings';
import type { KeywordTarget } from './keyword-choices';

/** Why a file is no item of its collection, and what would make it one. */
export function whyNoItem({ collection, path }: KeywordTarget): string {
  const { include, exclude } = readSettings(collection.root);
  const settings = 'the settings captionwalk.include and captionwalk.exclude';
  if (!isMarkdown(collection.uriOf(path))) return `${path} is not in the index. Check ${settings}.`;
  const cause = /^(?:read[-_ ]?me|licen[cs]e|change[-_ ]?log|contributing)\b/i.test(posix.basename(path))
    ? `${path} describes the folder, so it gets no tags.`
    : collection.status?.media.includes('document')
      ? `${path} does not count as a post. Give it front matter with a line “tags: []”, and save it.`
      : `There are no tags to suggest for ${path} yet. Among media files, pages count once two of them have “tags” in their front matter.`;
  return include.length + exclude.length > 0 ? `${cause} It may also be left out by ${settings}.` : cause;
}
