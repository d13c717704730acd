import * as vscode from 'vscode';
import type { Completion, Completions } from '../../protocol/engine';
import { CAPTION_LANGUAGE, type CaptionFiles } from '../caption-files';
import type { Collection } from '../collections';
import { COMMAS, counted, percent, withoutIcons } from '../wording';
import { describeEvidence } from './evidence';

interface Answer extends Completions {
  collection: Collection;
  path: string;
}

/** What the engine offers at a cursor. Nothing if the file is no caption, or the engine has failed. */
export async function completionsAt(
  captions: CaptionFiles,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<Answer | undefined> {
  const [text, offset] = [document.getText(), document.offsetAt(position)];
  const collection = await captions.collectionOf(document);
  if (!collection) return undefined;
  const path = collection.pathOf(document.uri);
  await collection.savesTakenIn;
  const completions = await collection.engine.complete(path, text, offset).catch(() => undefined);
  return completions && { ...completions, collection, path };
}

export function registerCompletion(captions: CaptionFiles): vscode.Disposable {
  const explanations = new WeakMap<vscode.CompletionItem, () => Promise<vscode.MarkdownString>>();
  const provider: vscode.CompletionItemProvider = {
    async provideCompletionItems(document, position, cancellation, { triggerCharacter }) {
      const answer = await completionsAt(captions, document, position);
      if (!answer || cancellation.isCancellationRequested) return undefined;
      const range = new vscode.Range(document.positionAt(answer.start), document.positionAt(answer.end));
      const typed = document.getText(range.with({ end: position }));
      // A space keeps the list open inside a keyword, but does not open it between a sentence's words.
      if (triggerCharacter === ' ' && !typed.trim() && !followsComma(document, position)) return undefined;

      const items = answer.items.map((completion, rank) => {
        const item = toItem(completion);
        item.range = range;
        item.insertText = answer.lead + completion.term;
        // Every item matches equally well, so the editor keeps the engine's order and its typo matches.
        item.filterText = typed || completion.term;
        item.sortText = String(rank).padStart(5, '0');
        explanations.set(item, () => describeEvidence(answer.collection, answer.path, completion.term));
        return item;
      });
      return new vscode.CompletionList(items, true);
    },

    async resolveCompletionItem(item) {
      item.documentation = await explanations.get(item)?.();
      return item;
    },
  };
  // Plain text too: the first key can come before a caption has been given its language.
  const selector = [CAPTION_LANGUAGE, 'plaintext'].map((language) => ({ language, scheme: 'file' }));
  return vscode.languages.registerCompletionItemProvider(selector, provider, ...COMMAS, ' ');
}

function toItem({ term, confidence, count }: Completion): vscode.CompletionItem {
  const label = { label: withoutIcons(term), description: percent(confidence) };
  const item = new vscode.CompletionItem(label, vscode.CompletionItemKind.Keyword);
  item.detail = `${percent(confidence)} confidence · on ${counted(count, 'picture')}`;
  return item;
}

function followsComma(document: vscode.TextDocument, position: vscode.Position): boolean {
  const before = document.lineAt(position).text.slice(0, position.character).trimEnd();
  return COMMAS.some((comma) => before.endsWith(comma));
}
