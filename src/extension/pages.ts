/** What every webview page needs from the extension: its HTML, its connection, and answers to its calls. */

import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type BirpcReturn, createBirpc } from 'birpc';
import * as vscode from 'vscode';
import type { Relaying } from '../engine/process/thread';
import { policyOf } from '../protocol/calls';
import type { Engine, Item } from '../protocol/engine';
import { isVisual } from '../protocol/file-kinds';
import { type PageHost, pageWire } from '../protocol/page';
import { AbortableCalls, type hearProgress, pack, unpack } from '../protocol/transport';
import { messageOf } from '../protocol/wording';
import { applyEdits } from './editing/apply-edits';
import { withUnsavedText } from './editing/buffers';
import { draftHost } from './editing/drafts';
import { queueChange, stepHistory } from './editing/undo';
import type { EngineClients } from './engine-clients';
import { showFailure } from './notify';
import { sidecars } from './on-demand';
import { openSearch } from './search';
import { readWritingWishes } from './settings';
import { obtainWriter } from './status/model-download';

/** Loads `dist/<page>.js` and its styles into a webview that can load nothing else but `data:` pictures and sounds. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri, page: string): void {
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');
  const asset = (extension: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(dist, `${page}.${extension}`));
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    'img-src data:',
    'media-src data:',
    `font-src ${webview.cspSource}`,
    `style-src ${webview.cspSource}`,
    `script-src 'nonce-${nonce}'`,
  ].join('; ');

  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="UTF-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Captionwalk</title>
    <link rel="stylesheet" href="${asset('css')}">
  </head>
  <body>
    <script nonce="${nonce}" src="${asset('js')}" defer></script>
  </body>
</html>`;
}

/** Answers a page's calls with `host`, and returns the page's own functions. `$close()` ends both. */
export function connectPage<Page extends object, Host extends PageHost>(
  webview: vscode.Webview,
  host: Host,
): BirpcReturn<Page, Host> {
  let listener: vscode.Disposable | undefined;
  return createBirpc<Page, Host>(host, {
    ...pageWire,
    post: (message) => webview.postMessage(message),
    on: (receive) => {
      listener = webview.onDidReceiveMessage(receive);
    },
    off: () => listener?.dispose(),
  });
}

export function pageHost(collections: EngineClients): PageHost {
  const collectionAt = (folder: string) => {
    const collection = collections.all().find(({ root }) => root.toString() === folder);
    if (!collection) throw new Error('This folder is no longer open.');
    return collection;
  };

  const runOn = async (command: string, folder: string, file: string, ...args: unknown[]) =>
    void (await vscode.commands.executeCommand(command, collectionAt(folder).uriOf(file), ...args));
  const abortable = new AbortableCalls();

  return {
    ...draftHost,
    // birpc calls a function with the page's own functions as `this`.
    async query(
      this: BirpcReturn<{ hearProgress: typeof hearProgress }>,
      folder,
      method,
      args,
      numbers = {},
    ) {
      if (!policyOf(method)?.page) throw new Error(`A page cannot call ${method}.`);
      const collection = collectionAt(folder);
      const { relay } = collection.engine as Engine & Relaying;
      const reply = await abortable.answer(
        numbers,
        (...news) => this.hearProgress.asEvent(...news).catch(() => {}),
        (options) => relay(method, args, options),
      );
      if (method !== 'items') return reply;
      return pack(await withUnsavedText(collection, (await unpack(reply, setImmediate)) as Item[]));
    },
    abort: async (id) => abortable.abort(id),
    async edit(folder, edits, intent) {
      try {
        const result = await applyEdits(collectionAt(folder), edits, { ...intent, quiet: true });
        return {
          taken: result?.refused.length === 0,
          batch: result?.batch,
          reason: result?.refused.at(0)?.message,
        };
      } catch (error) {
        showFailure(error);
        return { taken: false, reason: messageOf(error) };
      }
    },
    step: (folder, direction, directory) =>
      stepHistory(collectionAt(folder), direction, directory).catch(showFailure),
    async dismiss(folder, file, term, dismissed) {
      await queueChange(() => collectionAt(folder).engine.dismiss(file, term, dismissed)).catch(showFailure);
    },
    async markReviewed(folder, file) {
      await queueChange(() => collectionAt(folder).engine.markReviewed([file])).catch(showFailure);
    },
    neverSuggest: (folder, file, term) => runOn('captionwalk.neverSuggest', folder, file, term),
    findSimilar: (folder, file, search) =>
      openSearch({ collection: collectionAt(folder), directory: posix.dirname(file) }, { search }).catch(
        showFailure,
      ),
    async prepareWriting(folder, file) {
      const collection = collectionAt(folder);
      if (isVisual(file)) await obtainWriter(collection);
      return readWritingWishes(collection.uriOf(file));
    },
    suggestCaption: (folder, file) => runOn('captionwalk.suggestCaption', folder, file),
    // A picture's tab has no use for the keyboard, so the page keeps it.
    open: (folder, path) =>
      runOn('vscode.open', folder, path, { preview: true, preserveFocus: sidecars().isMedia(path) }),
  };
}
