/** The half of `describe` that is about the pictures in documents. */

import { resolve } from 'node:path';
import { isServerUnusable } from '../../engine/caption-server/unusable';
import { isDocument } from '../../engine/index';
import { isAt } from '../../protocol/audit';
import type { Engine } from '../../protocol/engine';
import type {
  ArticleModel,
  Figure,
  Proposal,
  WritingProgress,
  WritingWishes,
} from '../../protocol/sentences';
import { messageOf } from '../../protocol/wording';
import { fetchWriter } from '../model-download';
import { type FolderOptions, isFolder } from '../options';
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
  line?: number;
  proposals: Proposal[];
  /** Why there is no proposal. */
  reason?: string;
}

/**
 * Parts the arguments into those for this half and those that name items. With none of a kind, it is not run.
 * With `--alt` a directory stands for its pages, and no argument for the whole folder's.
 */
export function splitArguments(
  folder: string,
  typed: string[],
  { alt, articleModel }: FigureFlags,
): { documents?: string[]; items?: string[] } {
  if (typed.includes('')) throw new Error('A file name cannot be empty.');
  if (alt && typed.length === 0) return { documents: ['.'] };
  const isPages = (path: string) =>
    isDocument(path) || (alt && isFolder(resolve(folder, fileArgument(folder, path))));
  const documents = [...new Set(typed.filter(isPages).map((path) => fileArgument(folder, path)))];
  const items = typed.filter((path) => !isPages(path));
  if (documents.length > 0) return { documents, items: items.length > 0 ? items : undefined };
  if (alt) throw new Error('--alt needs a Markdown, MDX or HTML file, or a directory of them.');
  if (articleModel) throw new Error('--article-model needs a Markdown, MDX or HTML file.');
  return { items };
}

interface ChosenFigure extends Figure {
  page: string;
  index: number;
}

const figuresOf = async (engine: Engine, page: string): Promise<ChosenFigure[]> =>
  (await engine.figures(page)).map((figure, index) => ({ ...figure, page, index }));

/** All the figures of a document, or those of a directory's pages that need alt text. */
async function figuresAt(engine: Engine, path: string): Promise<ChosenFigure[]> {
  if (isDocument(path)) {
    const all = await figuresOf(engine, path);
    if (all.length === 0) tell(`${path} has no pictures.`);
    return all;
  }
  const findings = await engine.audit({ within: path, kinds: ['alt text'] });
  const faulty: ChosenFigure[] = [];
  for (const page of [...new Set(findings.flatMap(({ file }) => file ?? []))].sort()) {
    const own = findings.filter(({ file }) => file === page);
    faulty.push(
      ...(await figuresOf(engine, page)).filter((figure) => own.some((each) => isAt(each, figure))),
    );
  }
  if (faulty.length === 0)
    tell(
      `No picture in the pages of ${path === '.' ? 'this folder' : path} needs alt text. Name a page to get candidates for all its pictures.`,
    );
  return faulty;
}

/** Refuses a mistyped name at once. The rows are worked out as they are read, which is after indexing. */
export async function figureRows(
  engine: Engine,
  documents: string[],
  flags: FigureFlags & FolderOptions,
): Promise<AsyncIterable<DescriptionRow>> {
  const { top, alt, articleModel: model, length, instruction } = flags;
  const found = (await Promise.all(documents.map((path) => figuresAt(engine, path)))).flat();
  const figures = new Map(found.map((figure) => [`${figure.index} ${figure.page}`, figure]));
  const options = { purpose: alt ? 'alt' : 'caption', top, model, length, instruction } as const;
  async function* rows() {
    const lack = alt && found.some(({ file }) => file !== undefined) && (await fetchWriter(flags));
    if (lack) tell(`warning: going on without the writing model. ${lack}`);
    for (const { page, index, image, line, alt: own, fault } of figures.values()) {
      const row: DescriptionRow = { file: page, image, line, proposals: [] };
      const onProgress = (update: WritingProgress) => {
        if ('remark' in update) row.reason = update.remark;
      };
      if (own === '' && !fault) row.reason = 'It is marked as decorative.';
      else {
        try {
          row.proposals = await engine.describeFigure(page, index, { ...options, onProgress });
        } catch (error) {
          if (isServerUnusable(error)) throw error;
          row.reason = messageOf(error);
          process.exitCode = 1;
        }
      }
      yield row;
    }
  }
  return rows();
}
