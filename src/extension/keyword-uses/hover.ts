import * as vscode from 'vscode';
import { counted } from '../../protocol/wording';
import type { CaptionFiles } from '../caption-files';
import { asLiteral, PICTURES, pictureRow } from '../picture-row';
import { keywordAt } from './keyword-at';

export function keywordHover(captions: CaptionFiles): vscode.HoverProvider {
  return {
    async provideHover(document, position) {
      const keyword = await keywordAt(captions, document, position);
      if (!keyword) return undefined;
      const { collection, term, count, file, range } = keyword;
      const examples = count > 0 ? await collection.engine.examples(term, PICTURES, file) : [];
      const uses = count > 0 ? `on ${counted(count, collection.noun)}` : 'a new keyword';
      const markdown = `${asLiteral(term)} · ${uses}\n\n${await pictureRow(collection, examples)}`;
      return new vscode.Hover(new vscode.MarkdownString(markdown), range);
    },
  };
}
