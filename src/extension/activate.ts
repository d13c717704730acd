import type * as vscode from 'vscode';
import { registerAudit } from './audit/diagnostics';
import { captionFolder } from './batch/caption-folder';
import { editCaptions, markReviewed } from './batch/edit-captions';
import { exportCaptions } from './batch/export-captions';
import { registerPreviews } from './batch/preview';
import { type BatchScope, scopeOf } from './batch/scope';
import { CaptionFiles } from './caption-files';
import { registerCommand } from './command';
import { registerCompletion, registerGhostText } from './completion';
import { registerDrafts } from './editing/drafts';
import { registerExplorerMoves } from './editing/explorer-moves';
import { registerUndo } from './editing/undo';
import { EngineClients } from './engine-clients';
import { evaluate } from './evaluation';
import { type CollectionFolder, folderFor } from './folders/folder';
import { neverSuggest } from './folders/never-suggest';
import { learnFromFolder, rejoinFolder, separateFolder } from './folders/sources';
import { toggleStarterWords } from './folders/starter-words';
import { registerKeywordUses } from './keyword-uses';
import { suggestKeywords } from './keywords/suggest-keywords';
import { library } from './on-demand';
import { registerPanel } from './panel/view';
import { clearSearchHistory, findSimilar, findSimilarToFile, openSearch } from './search';
import { registerDescribeDocument } from './sentences/describe-document';
import { ServerAccess } from './sentences/server-access';
import { suggestCaption } from './sentences/suggest-caption';
import { registerGpuNotice } from './status/gpu-notice';
import { registerMissingFfmpeg } from './status/missing-tools';
import { registerModelDownload } from './status/model-download';
import { followLinks, registerProblems } from './status/problems';
import { clearAndIndex, pause, registerStatusBar, resume } from './status/status-bar';
import { registerStepping } from './stepping';
import { registerWalkthrough } from './walkthrough';
import { registerWorkbench } from './workbench/open-workbench';

/** What other extensions get: the package's exports, loaded when one is first used. */
const api: ReturnType<typeof library> = {
  get MixedMediaGraph() {
    return library().MixedMediaGraph;
  },
  get goesWith() {
    return library().goesWith;
  },
  get openEngine() {
    return library().openEngine;
  },
  get openRecords() {
    return library().openRecords;
  },
  get startEngine() {
    return library().startEngine;
  },
};

/** The commands that keep no state. The others are registered together with what they share it with. */
function registerCommands(extensionUri: vscode.Uri, collections: EngineClients): vscode.Disposable[] {
  const onFolder =
    (run: (folder: CollectionFolder, detail: unknown) => unknown) => (clicked: unknown, detail: unknown) =>
      folderFor(collections, clicked).then((folder) => folder && run(folder, detail));
  const onScope = (run: (scope: BatchScope) => unknown) => (clicked: unknown, selection: unknown) =>
    scopeOf(collections, clicked, selection).then((scope) => scope && run(scope));
  const commands: Record<string, (...args: unknown[]) => unknown> = {
    captionFolder: onScope(captionFolder),
    editCaptions: onScope(editCaptions),
    exportCaptions: onScope(exportCaptions),
    evaluate: onFolder((folder) => evaluate(extensionUri, collections, folder)),
    followLinks: onFolder(followLinks),
    learnFromFolder: onFolder(learnFromFolder),
    neverSuggest: onFolder(neverSuggest),
    toggleStarterWords: onFolder(toggleStarterWords),
    findSimilarToFile: onFolder(findSimilarToFile),
    searchByTerms: onFolder((folder) => openSearch(folder, { search: {} })),
    showSearchHistory: onFolder((folder) => openSearch(folder, { history: true })),
    clearSearchHistory: onFolder(clearSearchHistory),
    findSimilar: (clicked, selection) => findSimilar(collections, clicked, selection),
    markReviewed: (clicked, selection) => markReviewed(collections, clicked, selection),
    suggestKeywords: (clicked, selection) => suggestKeywords(collections, clicked, selection),
    suggestCaption: (clicked) => suggestCaption(collections, clicked),
    separateFolder: (clicked) => separateFolder(collections, clicked),
    rejoinFolder: (clicked) => rejoinFolder(collections, clicked),
    pause: () => pause(collections),
    resume: () => resume(collections),
    clearCache: () => clearAndIndex(collections),
  };
  return Object.entries(commands).map(([name, run]) => registerCommand(`captionwalk.${name}`, run));
}

let collections: EngineClients | undefined;

/** Any text or media file activates us, so this only registers: no scan, worker or watcher starts here. */
export function activate(context: vscode.ExtensionContext): typeof api {
  const serverAccess = new ServerAccess(context);
  collections = new EngineClients(serverAccess);
  const captions = new CaptionFiles(collections);
  context.subscriptions.push(
    captions,
    registerStatusBar(collections),
    registerProblems(collections),
    registerCompletion(captions),
    registerGhostText(captions),
    registerDescribeDocument(collections),
    registerKeywordUses(collections, captions),
    serverAccess.registerCommands(),
    registerPreviews(),
    registerExplorerMoves(collections),
    registerDrafts(context.globalStorageUri, collections),
    ...registerCommands(context.extensionUri, collections),
    registerWorkbench(context.extensionUri, collections),
    registerAudit(context.workspaceState, collections, captions),
    registerStepping(collections),
    registerWalkthrough(collections),
    registerUndo(collections),
    registerModelDownload(collections),
    registerMissingFfmpeg(collections),
    registerGpuNotice(collections),
  );
  registerPanel(context, collections);
  return api;
}

/** The editor waits for this, as it does not for subscriptions, so the engines close their stores. */
export async function deactivate(): Promise<void> {
  await collections?.dispose();
}
