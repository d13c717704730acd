import type { Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { mdxFromMarkdown } from 'mdast-util-mdx';
import { frontmatter } from 'micromark-extension-frontmatter';
import { gfmTable } from 'micromark-extension-gfm-table';
import { mdxjs } from 'micromark-extension-mdxjs';
import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { parseDocument } from 'yaml';
import { attempt } from '../attempt';
import { pictureParts } from './markdown-picture';
import { oneLine } from './slot';

const MATTERS = ['yaml', 'toml'] as const;
const extensions = [frontmatter([...MATTERS]), gfmTable()];
const mdastExtensions = [frontmatterFromMarkdown([...MATTERS]), gfmTableFromMarkdown(), pictureParts];

export const parseMarkdown = (text: string): Root => fromMarkdown(text, { extensions, mdastExtensions });

/** Undefined while it is half typed, or in a dialect that allows HTML's comments. */
export function parseMdx(text: string): Root | undefined {
  return attempt(() =>
    fromMarkdown(text, {
      extensions: [...extensions, mdxjs()],
      mdastExtensions: [...mdastExtensions, mdxFromMarkdown()],
    }),
  );
}

/** The title in the front matter. */
export function titleOf({ children: [first] }: Root): string | undefined {
  if (!first || !('value' in first) || !MATTERS.some((type) => type === first.type)) return undefined;
  const title =
    first.type === 'yaml'
      ? parseDocument(first.value, { schema: 'failsafe' }).get('title')
      : attempt(() => getStaticTOMLValue(parseTOML(first.value, { tomlVersion: 'latest' })).title);
  return (typeof title === 'string' && oneLine(title)) || undefined;
}
