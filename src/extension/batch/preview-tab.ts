import * as vscode from 'vscode';
import type { EditResult } from '../../protocol/editing';
import { counted } from '../../protocol/wording';
import { registerCommand } from '../command';
import { inform } from '../notify';
import { previewText, type Side } from './preview-text';

const SCHEME = 'captionwalk-preview';

/** The previews that wait for an answer, by the query of their URIs. */
const waiting = new Map<string, { text(side: Side): string; answer(apply: boolean): void }>();

function previewIn(tab: vscode.Tab | undefined): string | undefined {
  const input = tab?.input;
  const isOurs = input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME;
  return isOurs ? input.modified.query : undefined;
}

const allTabs = () => vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);

export function registerPreviews(): vscode.Disposable {
  // A button in a tab's title passes that tab's URI.
  const answerWith = (apply: boolean) => (uri: unknown) => {
    const id =
      uri instanceof vscode.Uri ? uri.query : previewIn(vscode.window.tabGroups.activeTabGroup.activeTab);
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

/** Shows captions before and after a batch. Resolves to whether the user chose Apply. */
export async function showPreview(title: string, result: EditResult): Promise<boolean> {
  const id = crypto.randomUUID();
  const answered = new Promise<boolean>((answer) => {
    waiting.set(id, { text: (side) => previewText(title, result, side), answer });
  });
  const uriOf = (side: Side) =>
    vscode.Uri.from({ scheme: SCHEME, path: `/${side}.caption-preview`, query: id });
  try {
    await vscode.commands.executeCommand('vscode.diff', uriOf('before'), uriOf('after'), 'Caption Preview', {
      preview: false,
      selection: new vscode.Range(0, 0, 0, 0),
    });
    const question = `${title}: change ${counted(result.changed.length, 'caption')}?`;
    void inform(question, 'Apply', 'Cancel').then((chosen) => {
      if (chosen) waiting.get(id)?.answer(chosen === 'Apply');
    });
    return await answered;
  } finally {
    waiting.delete(id);
    await vscode.window.tabGroups.close(allTabs().filter((tab) => previewIn(tab) === id));
  }
}
