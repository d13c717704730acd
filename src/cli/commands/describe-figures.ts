/** The half of `describe` that is about the pictures in documents. */

import { isDocument } from '../../engine/index';
import type { Engine } from '../../protocol/engine';
import type { ArticleModel, Proposal, WritingWishes } from '../../protocol/sentences';
import { tell } from '../output';
import { fileArgument } from '../selection';

export interface FigureFlags extends WritingWishes {
  top: number;
  alt?: boolean;
  articleModel?: ArticleModel;
}

/** What there is to say of an item, or of one picture in a document. */
export interface DescriptionRow {
  file: string;
  image?: string;
  proposals: Proposal[];
  /** Why there is no proposal. */
  reason?: string;
}

/** Parts the arguments into those for this half and those that name items. With none of a kind, it is not run. */
export function splitArguments(
  folder: string,
  typed: string[],
  { alt, articleModel }: FigureFlags,
): { documents?: string[]; items?: string[] } {
  const documents = [...new Set(typed.filter(isDocument).map((path) => fileArgument(folder, path)))];
  const items = typed.filter((path) => !isDocument(path));
  if (documents.length > 0) return { documents, items: items.length > 0 ? items : undefined };
  if (alt || articleModel)
    throw new Error(`${alt ? '--alt' : '--article-model'} needs a Markdown, MDX or HTML file.`);
  return { items };
}

/** Refuses a mistyped name at once. The rows are worked out as they are read, which is after indexing. */
export async function figureRows(
  engine: Engine,
  documents: string[],
  { top, alt, articleModel: model }: FigureFlags,
): Promise<AsyncIterable<DescriptionRow>> {
  const figures = await Promise.all(documents.map((path) => engine.figures(path)));
  const purpose = alt ? 'alt' : 'caption';
  async function* rows() {
    for (const [at, file] of documents.entries()) {
      for (const [index, figure] of figures[at].entries()) {
        const isDecorative = figure.alt === '';
        const proposals = isDecorative
          ? []
          : await engine.describeFigure(file, index, { purpose, top, model });
        yield { file, image: figure.image, proposals };
      }
      if (figures[at].length === 0) tell(`${file} has no pictures.`);
    }
  }
  return rows();
}
