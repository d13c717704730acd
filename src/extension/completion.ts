/** Completion in a caption: ghost text, and the list with the evidence for each keyword. */

import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { Completion, Suggestion } from '../protocol/engine';
import { COMMA, counted, percent, WHY_NEW } from '../protocol/wording';
import { CAPTION_LANGUAGE, type CaptionFiles } from './caption-files';
import { COMPLETION_SELECTOR, isMarkdown, isPlainText } from './caption-names';
import type { EngineClient } from './engine-clients';
import { type EarlyAnswer, noteSelectedRow, renewGhost, renewList } from './late-words';
import { asLiteral, describeChance, PICTURES, pictureRow, withoutIcons } from './markup';
import { signalOf } from './notify';

export function registerGhostText(captions: CaptionFiles): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.languages.registerInlineCompletionItemProvider(COMPLETION_SELECTOR, {
      async provideInlineCompletionItems(document, position, { selectedCompletionInfo: row }, cancellation) {
        if (row) noteSelectedRow(document, position);
        // Tab would take the list's selected row, which is what was typed, and not the ghost text.
        if (row && row.text === document.getText(row.range)) return [];
        const answer = await completionsAt(captions, document, position, cancellation);
        if (!answer) return [];
        // Outside our language the list selects the row that ghost text shows, so Enter would replace a new keyword.
        if (!isPlainText(document.uri) && !answer.inSentence) return [];
        void renewGhost(document, position, answer);
        const ghost = answer.ghost ?? (isEmpty(document) ? answer.items.at(0)?.insert : undefined);
        return ghost ? [new vscode.InlineCompletionItem(ghost, new vscode.Range(position, position))] : [];
      },
    }),
    // The second offer rests on every picture, and not only on those looked at so far.
    captions.onDidShow(({ collection, uri }) =>
      collection.tell(async (engine) => {
        if (!(await offerFirstKeyword(uri)) || collection.status?.phase === 'ready') return;
        await engine.settled({ meanings: false });
        await offerFirstKeyword(uri);
      }),
    ),
  );
}

const isEmpty = (document: vscode.TextDocument) => isPlainText(document.uri) && !document.getText().trim();

/** The editor asks for ghost text only after a key. Opening the list instead would take the focus. */
async function offerFirstKeyword(uri: vscode.Uri): Promise<boolean> {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.uri.toString() !== uri.toString() || !isEmpty(document)) return false;
  const settings = vscode.workspace.getConfiguration('editor', { uri, languageId: CAPTION_LANGUAGE });
  if (!settings.get('inlineSuggest.enabled')) return false;
  await vscode.commands.executeCommand('editor.action.inlineSuggest.trigger');
  return true;
}

/** The captioned items that led to a term for an item, or others that a new word suits, as thumbnails above their names. */
async function describeEvidence(
  collection: EngineClient,
  file: string,
  { term, language, newFrom }: Suggestion,
): Promise<vscode.MarkdownString> {
  const files = await collection.engine.evidence(file, term, PICTURES, language);
  const why = newFrom ? WHY_NEW[newFrom] : '';
  if (files.length === 0) return new vscode.MarkdownString(why);
  const names = files.map((name) => asLiteral(posix.basename(name))).join(', ');
  const legend = newFrom ? `It may also suit ${names}\n\n${why}` : `Learned from ${names}`;
  return new vscode.MarkdownString(`${await pictureRow(collection, files)}\n\n${legend}`);
}

interface CollectionCompletions extends EarlyAnswer {
  collection: EngineClient;
}

/** What the engine offers at a cursor. Nothing if the file is no caption, the next key has come, or the engine has failed. */
async function completionsAt(
  captions: CaptionFiles,
  document: vscode.TextDocument,
  position: vscode.Position,
  cancellation: vscode.CancellationToken,
): Promise<CollectionCompletions | undefined> {
  const place = captions.placeInDocument(document, position) ?? (await captions.placeOf(document, position));
  if (!place) return undefined;
  const { collection, path, text, offset } = place;
  const completions = await collection.engine
    .complete(path, text, offset, { signal: signalOf(cancellation) })
    .catch(() => undefined);
  const later: EarlyAnswer['later'] = (waitFor, signal) =>
    collection.engine.complete(path, text, offset, { waitFor, signal });
  return completions && { ...completions, collection, later };
}

export function registerCompletion(captions: CaptionFiles): vscode.Disposable {
  const explanations = new WeakMap<vscode.CompletionItem, () => Promise<vscode.MarkdownString>>();
  const provider: vscode.CompletionItemProvider = {
    async provideCompletionItems(document, position, cancellation, { triggerKind, triggerCharacter }) {
      if (triggerCharacter === '[' && !isMarkdown(document.uri)) return undefined;
      captions.startForTags(document, position);
      const answer = await completionsAt(captions, document, position, cancellation);
      if (!answer || cancellation.isCancellationRequested) return undefined;
      const range = new vscode.Range(document.positionAt(answer.start), document.positionAt(answer.end));
      const typed = document.getText(range.with({ end: position }));
      // A space keeps the list open inside a keyword, and opens it only where one begins.
      if (triggerCharacter === ' ' && !/[^\s.]/.test(typed) && !followsSeparator(document, position))
        return undefined;
      const { inSentence } = answer;
      // Between a sentence's words there is only ghost text, unless the list is asked for.
      const isAsked = triggerKind === vscode.CompletionTriggerKind.Invoke;
      if (inSentence && !typed && !isAsked) return undefined;
      // Elsewhere a row is always selected.
      if (isPlainText(document.uri)) void renewList(document, position, answer);

      const items = answer.items.map((completion, rank) => {
        const item = inSentence ? wordItem(completion) : keywordItem(completion, answer.collection.noun);
        // One range serves both of the editor's insert modes.
        item.range = range;
        item.insertText = answer.lead + completion.insert;
        item.keepWhitespace = true;
        // Every item matches equally well, so the editor keeps the engine's order and its typo matches.
        item.filterText = typed || completion.insert;
        item.sortText = String(rank).padStart(5, '0');
        if (!inSentence)
          explanations.set(item, () => describeEvidence(answer.collection, answer.file, completion));
        return item;
      });
      // Outside our language the editor selects the first row, and Enter takes it.
      const isNew = typed.trim() !== '' && answer.items.at(0)?.insert !== document.getText(range);
      if (!isPlainText(document.uri) && isNew && items.length > 0)
        items.unshift(asTyped(typed, range.with({ end: position })));
      return new vscode.CompletionList(items, true);
    },

    async resolveCompletionItem(item) {
      item.documentation = await explanations.get(item)?.();
      return item;
    },
  };
  // The editor suggests nothing by itself inside a string, or in Markdown, so what opens one must ask.
  const triggers = [...',，、', ' ', '"', '>', '['];
  return vscode.languages.registerCompletionItemProvider(COMPLETION_SELECTOR, provider, ...triggers);
}

function asTyped(typed: string, range: vscode.Range): vscode.CompletionItem {
  const label = { label: withoutIcons(typed), description: 'as typed' };
  return { label, range, insertText: typed, filterText: typed, sortText: '0', preselect: true };
}

function wordItem({ term }: Completion): vscode.CompletionItem {
  return new vscode.CompletionItem(withoutIcons(term), vscode.CompletionItemKind.Text);
}

function keywordItem(completion: Completion, noun: string): vscode.CompletionItem {
  const { term, confidence, count, alias, newFrom } = completion;
  const detail = alias && ` ← ${withoutIcons(alias)}`;
  const label = { label: withoutIcons(term), detail, description: describeChance(completion) };
  const item = new vscode.CompletionItem(label, vscode.CompletionItemKind.Keyword);
  item.detail = `${percent(confidence)} confidence · ${newFrom ? 'a new word' : `on ${counted(count, noun)}`}`;
  return item;
}

function followsSeparator(document: vscode.TextDocument, position: vscode.Position): boolean {
  const before = document.lineAt(position).text.slice(0, position.character).trimEnd();
  return COMMA.test(before.slice(-1)) || (isMarkdown(document.uri) && before.endsWith('-'));
}
