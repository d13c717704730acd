import type * as vscode from 'vscode';
import {
  EXTENSIONS,
  hasExtension,
  MARKUP_EXTENSIONS,
  SIDECAR_EXTENSIONS,
  TABLE_EXTENSIONS,
} from '../protocol/file-kinds';

const ALL = [...SIDECAR_EXTENSIONS, ...TABLE_EXTENSIONS];

/** A caption that has yet to be saved for the first time is `untitled`, with the path that it will have. */
const SCHEMES = ['file', 'untitled'];

const endsIn =
  (extensions: string[]) =>
  ({ scheme, path }: vscode.Uri) =>
    SCHEMES.includes(scheme) && hasExtension(path, extensions);

/** By name alone, so that other files load none of the engine. */
export const mayHoldCaptions = endsIn(ALL);
export const isPlainText = endsIn(EXTENSIONS.text);
export const isTable = endsIn(TABLE_EXTENSIONS);
export const isMarkdown = endsIn(EXTENSIONS.markdown);
export const isDocument = endsIn(MARKUP_EXTENSIONS);

export const isNewCaption = (uri: vscode.Uri) =>
  uri.scheme === 'untitled' && uri.path.startsWith('/') && isPlainText(uri);

/** The file that a document is, or that a new caption will be. */
export const fileOf = (uri: vscode.Uri) => (isNewCaption(uri) ? uri.with({ scheme: 'file' }) : uri);

/** By name and not by language, which for tables and XMP depends on the user's other extensions. */
const selectorOf = (extensions: string[]): vscode.DocumentSelector =>
  SCHEMES.map((scheme) => ({
    scheme,
    pattern: `**/*{${extensions.flatMap((extension) => [extension, extension.toUpperCase()])}}`,
  }));

export const CAPTION_SELECTOR = selectorOf(ALL);
export const KEYWORD_SELECTOR = selectorOf([...ALL, ...EXTENSIONS.markdown]);
export const DOCUMENT_SELECTOR = selectorOf(MARKUP_EXTENSIONS);
export const COMPLETION_SELECTOR = selectorOf([...ALL, ...MARKUP_EXTENSIONS]);
