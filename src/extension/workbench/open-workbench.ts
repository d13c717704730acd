/** The workbench's tab: opening it, keeping it up to date, and restoring it after a reload. */

import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { Place, WorkbenchHost, WorkbenchPage } from '../../protocol/workbench-page';
import { registerCommand } from '../command';
import { onDidStep } from '../editing/undo';
import type { EngineClients } from '../engine-clients';
import { type CollectionFolder, folderFor } from '../folders/folder';
import { connectPage, loadPage, pageHost } from '../pages';
import { workbenchActions } from './actions';

/** Brings a tab to the front, at a place or where it was. */
type RevealTab = (place?: Place) => void;

function fillTab(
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

const VIEW_TYPE = 'captionwalk.workbench';

/** `captionwalk.openWorkbench(uri?, place?)`. A folder has one tab, which comes back after a reload. */
export function registerWorkbench(extensionUri: vscode.Uri, collections: EngineClients): vscode.Disposable {
  const tabs = new Map<string, RevealTab>();
  const keyOf = ({ collection, directory }: CollectionFolder) => collection.uriOf(directory).toString();

  function adopt(tab: vscode.WebviewPanel, folder: CollectionFolder): RevealTab {
    const reveal = fillTab(tab, extensionUri, collections, folder);
    tabs.set(keyOf(folder), reveal);
    tab.onDidDispose(() => tabs.delete(keyOf(folder)));
    return reveal;
  }

  // A preview covers the tab at every batch, and the selection and half-typed text must outlast that.
  const newTab = () =>
    vscode.window.createWebviewPanel(VIEW_TYPE, 'Workbench', vscode.ViewColumn.Active, {
      retainContextWhenHidden: true,
    });

  return vscode.Disposable.from(
    registerCommand('captionwalk.openWorkbench', async (clicked, place) => {
      const folder = await folderFor(collections, clicked);
      if (!folder) return;
      const reveal = tabs.get(keyOf(folder)) ?? adopt(newTab(), folder);
      reveal(isPlace(place) ? place : await placeOf(folder, clicked));
    }),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(tab, state: { uri?: string } | undefined) {
        const uri = state?.uri ? vscode.Uri.parse(state.uri) : undefined;
        const folder = uri && existsSync(uri.fsPath) ? await folderFor(collections, uri) : undefined;
        // A tab is restored only when it is first shown, by when its folder may have another.
        if (folder && !tabs.has(keyOf(folder))) return void adopt(tab, folder);
        tab.dispose();
        if (folder) tabs.get(keyOf(folder))?.();
      },
    }),
  );
}

/** Menus pass a second argument of their own, such as the Explorer's selection. */
function isPlace(value: unknown): value is Place {
  return typeof value === 'object' && value !== null && 'view' in value;
}

/** A clicked picture or caption is shown in the gallery. */
async function placeOf(
  { collection, directory }: CollectionFolder,
  clicked: unknown,
): Promise<Place | undefined> {
  const path = clicked instanceof vscode.Uri ? collection.pathOf(clicked) : directory;
  const item = path === directory ? undefined : await collection.engine.focus(path);
  return item && { view: 'gallery', file: item.file, where: '' };
}
