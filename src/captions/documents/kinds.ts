/** What can be told of a document without a parser. */

import { EXTENSIONS, hasExtension, MARKUP_EXTENSIONS } from '../../protocol/file-kinds';

/** War and Peace has 3.3 million bytes. */
export const MAX_DOCUMENT_SIZE = 32_000_000;

export const isDocument = (path: string) => hasExtension(path, MARKUP_EXTENSIONS);

export const syntaxOf = (path: string) =>
  /\.mdx$/i.test(path) ? 'mdx' : hasExtension(path, EXTENSIONS.html) ? 'html' : 'markdown';

export const mayShowPicture = (text: string) => /!\[|<(img|image|picture)\b/i.test(text);
