import * as vscode from 'vscode';
import type { EditResult } from '../../protocol/editing';
import { counted } from '../../protocol/wording';
import { registerCommand } from '../command';
import { withoutLinks } from '../wording';
import { type PreviewSide, previewText } from './preview-text';

const SCHEME = 'captionwalk-preview';

/** The previews that wait for an answer, by the query of their URIs. */
const waiting = new Map<string, { text(side: PreviewSide): string; answer(apply: boolean): void }>();

function previewIn(tab: vscode.Tab | undefined): string | undefined {
  const input = tab?.input;
  const isOurs = input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME;
  return isOurs ? input.modified.query : undefined;
}

const allTabs = () => vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);

export function registerPreviews(): vscode.Disposable {
  // A button in a tab's title passes that tab's URI, and a link in the notification its query.
  const answerWith = (apply: boolean) => (given: unknown) => {
    const query = given instanceof vscode.Uri ? given.query : given;
    const id =
      typeof query === 'string' ? query : previewIn(vscode.window.tabGroups.activeTabGroup.activeTab);
    waiting.get(id ?? '')?.answer(apply);
  };
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ path, query }) =>
        waiting.get(query)?.text(path.startsWith('/before') ? 'before' : 'after') ?? 'This preview is over.',
    }),
    registerCommand('captionwalk.applyPreview', answerWith(true)),
    registerCommand('captionwalk.cancelPreview', answerWith(false)),
    vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
      for (const id of closed.flatMap((tab) => previewIn(tab) ?? [])) {
        // A tab that is dragged to another group closes in the first.
        if (!allTabs().some((tab) => previewIn(tab) === id)) waiting.get(id)?.answer(false);
      }
    }),
  );
}

/** A progress notification is the only kind that an extension can close. Its one button is Cancel, so Apply is a link. */
function ask(question: string, id: string, answered: Promise<unknown>): void {
  const apply = `command:captionwalk.applyPreview?${encodeURIComponent(JSON.stringify([id]))}`;
  const title = `${withoutLinks(question)} [Apply](${apply} "Apply")`;
  const location = vscode.ProgressLocation.Notification;
  void vscode.window.withProgress({ location, title, cancellable: true }, (progress, cancelling) => {
    cancelling.onCancellationRequested(() => waiting.get(id)?.answer(false));
    // A full bar stands still, and nothing is at work.
    progress.report({ increment: 100 });
    return answered;
  });
}

/** Shows captions before and after a batch. Resolves to whether the user chose Apply. */
export async function showPreview(title: string, result: EditResult): Promise<boolean> {
  const id = crypto.randomUUID();
  const answered = new Promise<boolean>((answer) => {
    waiting.set(id, { text: (side) => previewText(title, result, side), answer });
  });
  const uriOf = (side: PreviewSide) =>
    vscode.Uri.from({ scheme: SCHEME, path: `/${side}.caption-preview`, query: id });
  try {
    await vscode.commands.executeCommand('vscode.diff', uriOf('before'), uriOf('after'), 'Caption Preview', {
      preview: false,
      selection: new vscode.Range(0, 0, 0, 0),
    });
    ask(`${title}: change ${counted(result.changed.length, 'caption')}?`, id, answered);
    return await answered;
  } finally {
    waiting.delete(id);
    await vscode.window.tabGroups.close(allTabs().filter((tab) => previewIn(tab) === id));
  }
}
