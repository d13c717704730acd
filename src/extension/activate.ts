import type * as vscode from 'vscode';
import { registerAudit } from './audit/commands';
import { registerCaptionFolder } from './batch/caption-folder';
import { registerEditCaptions } from './batch/edit-captions';
import { registerExportCaptions } from './batch/export-captions';
import { registerMarkReviewed } from './batch/mark-reviewed';
import { registerPreviews } from './batch/preview';
import { CaptionFiles } from './caption-files';
import { registerGhostText } from './completion/ghost-text';
import { registerCompletion } from './completion/keyword-list';
import { registerDrafts } from './editing/drafts';
import { registerExplorerMoves } from './editing/explorer-moves';
import { registerUndo } from './editing/undo';
import { EngineClients } from './engine-clients';
import { registerEvaluate } from './evaluation';
import { registerLearnFromFolder } from './folders/learn-from-folder';
import { registerNeverSuggest } from './folders/never-suggest';
import { registerSeparation } from './folders/separation';
import { registerKeywordUses } from './keyword-uses';
import { registerSuggestKeywords } from './keywords/suggest-keywords';
import { library } from './on-demand';
import { registerPanel } from './panel/view';
import { registerSearch } from './search';
import { registerDescribeDocument } from './sentences/describe-document';
import { registerSuggestCaption } from './sentences/suggest-caption';
import { registerIndexingCommands } from './status/indexing-commands';
import { registerMissingFfmpeg } from './status/missing-ffmpeg';
import { registerModelDownload } from './status/model-download';
import { registerProblems } from './status/problems';
import { registerStatusBar } from './status/status-bar';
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

let collections: EngineClients | undefined;

/** Any text or media file activates us, so this only registers: no scan, worker or watcher starts here. */
export function activate(context: vscode.ExtensionContext): typeof api {
  collections = new EngineClients();
  const captions = new CaptionFiles(collections);
  context.subscriptions.push(
    captions,
    registerStatusBar(collections),
    registerProblems(collections),
    registerCompletion(captions),
    registerGhostText(captions),
    registerSuggestKeywords(collections),
    registerSuggestCaption(collections),
    registerDescribeDocument(collections),
    registerKeywordUses(collections, captions),
    registerPreviews(),
    registerEditCaptions(collections),
    registerCaptionFolder(collections),
    registerMarkReviewed(collections),
    registerExportCaptions(collections),
    registerExplorerMoves(collections),
    registerDrafts(context.globalStorageUri, collections),
    registerNeverSuggest(collections),
    registerSeparation(collections),
    registerLearnFromFolder(collections),
    registerEvaluate(context.extensionUri, collections),
    registerWorkbench(context.extensionUri, collections),
    registerAudit(context.workspaceState, collections, captions),
    registerSearch(collections),
    registerStepping(collections),
    registerWalkthrough(collections),
    registerUndo(collections),
    registerIndexingCommands(collections),
    registerModelDownload(collections),
    registerMissingFfmpeg(collections),
  );
  registerPanel(context, collections);
  return api;
}

/** The editor waits for this, as it does not for subscriptions, so the engines close their stores. */
export async function deactivate(): Promise<void> {
  await collections?.dispose();
}
