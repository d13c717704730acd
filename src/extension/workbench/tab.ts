import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Place, WorkbenchHost, WorkbenchPage } from '../../protocol/workbench-page';
import { onDidStep } from '../editing/undo';
import type { EngineClients } from '../engine-clients';
import type { CollectionFolder } from '../folders/folder';
import { connectPage, pageHost } from '../panel/page-bridge';
import { loadPage } from '../panel/page-shell';
import { workbenchActions } from './actions';

/** Brings a tab to the front, at a place or where it was. */
export type RevealTab = (place?: Place) => void;

/** Fills an editor tab with the workbench of a folder, and keeps it up to date while it can be seen. */
export function fillTab(
  tab: vscode.WebviewPanel,
  extensionUri: vscode.Uri,
  collections: EngineClients,
  folder: CollectionFolder,
): RevealTab {
  const { collection, directory } = folder;
  const uri = collection.uriOf(directory);
  let listening = false;
  let waiting: Place | undefined;
  let revision = 0;

  function update(): void {
    if (!listening || !tab.visible) return;
    const { root, status } = collection;
    page.show.asEvent({ folder: root.toString(), directory, uri: uri.toString(), status, revision });
    if (waiting) page.go.asEvent(waiting);
    waiting = undefined;
  }

  const page = connectPage<WorkbenchPage, WorkbenchHost>(tab.webview, {
    ...pageHost(collections),
    ...workbenchActions(folder),
    async ready() {
      listening = true;
      update();
    },
  });
  const subscriptions = vscode.Disposable.from(
    tab.onDidChangeViewState(update),
    onDidStep((taken) => listening && taken.collection === collection && page.stepped.asEvent(taken.step)),
    collections.onDidChange((changed) => {
      if (changed !== collection) return;
      if (!collections.all().includes(collection)) return void tab.dispose();
      revision++;
      update();
    }),
  );
  tab.onDidDispose(() => {
    subscriptions.dispose();
    page.$close();
  });

  tab.title = `Workbench: ${basename(uri.fsPath)}`;
  // The first listing sorts the whole collection, which can be done while the page loads.
  collection.tell((engine) => engine.list({ paths: [] }));
  loadPage(tab.webview, extensionUri, 'workbench');
  return (place) => {
    waiting = place;
    tab.reveal();
    update();
  };
}
