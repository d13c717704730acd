import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Collection } from '../collections';

/** Three fit side by side in the details of a completion. */
const PICTURES = 3;
const SIDE_PIXELS = 96;

/** The captioned pictures that led to a term for the item of `path`, as thumbnails above their names. */
export async function describeEvidence(
  { engine }: Collection,
  path: string,
  term: string,
): Promise<vscode.MarkdownString> {
  const item = await engine.focus(path);
  const files = item ? await engine.evidence(item.file, term, PICTURES) : [];
  const markdown = new vscode.MarkdownString();
  if (files.length === 0) return markdown;

  const thumbnails = await Promise.allSettled(files.map((file) => engine.thumbnail(file, SIDE_PIXELS)));
  const images = thumbnails.flatMap((result) =>
    result.status === 'fulfilled' ? [`![](${result.value})`] : [],
  );
  const names = files.map((file) => asLiteral(posix.basename(file)));
  return markdown.appendMarkdown(`${images.join(' ')}\n\nLearned from ${names.join(', ')}`);
}

/** `appendText` would leave `www.example.com` to become a link. */
function asLiteral(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
