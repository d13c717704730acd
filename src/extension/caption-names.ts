import type * as vscode from 'vscode';

const PLAIN = ['txt', 'caption', 'tags'];
const TABLES = ['jsonl', 'csv', 'tsv'];
const ALL = [...PLAIN, ...TABLES, 'xmp', 'json'];
const MARKDOWN = ['md', 'markdown', 'mdx'];
const DOCUMENTS = [...MARKDOWN, 'html', 'htm'];

/** A caption that has yet to be saved for the first time is `untitled`, with the path that it will have. */
const SCHEMES = ['file', 'untitled'];

const endsIn = (extensions: string[]) => {
  const ending = new RegExp(`\\.(${extensions.join('|')})$`, 'i');
  return ({ scheme, path }: vscode.Uri) => SCHEMES.includes(scheme) && ending.test(path);
};

/** By name alone, so that other files load none of the engine. */
export const mayHoldCaptions = endsIn(ALL);
export const isPlainText = endsIn(PLAIN);
export const isTable = endsIn(TABLES);
export const isMarkdown = endsIn(MARKDOWN);
export const isDocument = endsIn(DOCUMENTS);

export const isNewCaption = (uri: vscode.Uri) =>
  uri.scheme === 'untitled' && uri.path.startsWith('/') && isPlainText(uri);

/** The file that a document is, or that a new caption will be. */
export const fileOf = (uri: vscode.Uri) => (isNewCaption(uri) ? uri.with({ scheme: 'file' }) : uri);

/** By name and not by language, which for tables and XMP depends on the user's other extensions. */
const selectorOf = (extensions: string[]): vscode.DocumentSelector =>
  SCHEMES.map((scheme) => ({
    scheme,
    pattern: `**/*.{${extensions.flatMap((extension) => [extension, extension.toUpperCase()])}}`,
  }));

export const CAPTION_SELECTOR = selectorOf(ALL);
export const KEYWORD_SELECTOR = selectorOf([...ALL, ...MARKDOWN]);
export const DOCUMENT_SELECTOR = selectorOf(DOCUMENTS);
export const COMPLETION_SELECTOR = selectorOf([...ALL, ...DOCUMENTS]);
