/** What a workbench can ask of the editor: previews, moves, repairs and dialogs. */

import { stat } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { EditResult } from '../../protocol/editing';
import { SURE_ENOUGH_TO_WRITE } from '../../protocol/sentences';
import { counted, quoted } from '../../protocol/wording';
import type { AuditActions } from '../../protocol/workbench-page';
import { type WorkbenchActions, workbenchCommands } from '../../protocol/workbench-page';
import { dismiss, dismissedIn } from '../audit/dismissals';
import { captionWithSentences } from '../batch/caption-sentences';
import { previewThenApply } from '../batch/preview';
import { SelectedItems } from '../batch/scope';
import { unsavedDocuments } from '../editing/buffers';
import { moveDrafts } from '../editing/drafts';
import { offerUndo, queueChange } from '../editing/undo';
import { type CollectionFolder, chooseDirectory } from '../folders/folder';
import { askInDialog, showFailure, showRefusals } from '../notify';
import { chooseExamples } from '../search';
import { writeAltTextFor } from '../sentences/describe-document';

/** As many as a dialog holds without scrolling. */
const NAMED_FILES = 12;

function auditActions({ collection, directory }: CollectionFolder): AuditActions {
  return {
    dismissFindings: (findings, dismissed) =>
      dismiss(collection, findings, dismissed).then(() => true, failed),
    dismissedFindings: async () =>
      (await dismissedIn(collection)).filter(
        ({ file }) => !directory || !file || file.startsWith(`${directory}/`),
      ),
    writeAltText: (finding) => writeAltTextFor(collection, finding).catch(failed),
    async writeFromPictures(findings) {
      const paths = findings.flatMap(({ file }) => file ?? []);
      const way = findings.at(0)?.fromPicture;
      const scope = { collection, within: directory, paths };
      const named = way === 'write' ? [] : paths;
      await captionWithSentences(scope, SURE_ENOUGH_TO_WRITE, named, way === 'replace').catch(showFailure);
    },
    async confirmFiles(question, files) {
      const rest = files.length > NAMED_FILES ? [`and ${files.length - NAMED_FILES} more`] : [];
      const detail = [...files.slice(0, NAMED_FILES), ...rest].join('\n');
      return Boolean(await askInDialog(question, detail, 'Apply'));
    },
    fileSizes: (files) =>
      Promise.all(files.map(async (file) => (await stat(collection.uriOf(file).fsPath)).size)),
  };
}

export function workbenchActions({ collection, directory }: CollectionFolder): WorkbenchActions {
  const here = collection.uriOf(directory);

  /** Runs a batch that moves or mends whole files, and offers to undo it. */
  const changeFiles = <Result extends Pick<EditResult, 'batch' | 'refused'>>(
    work: (unsaved: string[]) => Promise<Result>,
    summarise: (result: Result) => string,
  ) =>
    queueChange(async () => {
      const result = await work([...unsavedDocuments(collection).keys()]);
      const { batch, refused } = result;
      showRefusals(refused);
      if (batch === undefined) return false;
      offerUndo(summarise(result), collection, batch);
      return true;
    }).catch(failed);

  return {
    preview: (title, edits) => previewThenApply(collection, title, { edits }).catch(failed),
    async relocate(files, to, joining) {
      const title = `Move ${counted(files.length, collection.noun)}`;
      const target = to === 'trash' ? to : await chooseDirectory(title, 'Move Here', here);
      if (!target) return false;
      const destination = target === 'trash' ? target : { directory: target.fsPath };
      const name = target === 'trash' ? 'the trash' : quoted(vscode.workspace.asRelativePath(target));
      return changeFiles(
        async (unsaved) => {
          const result = await collection.engine.relocate(files, destination, unsaved, joining);
          moveDrafts(collection, result.moves);
          return result;
        },
        ({ moves }) => `Moved ${counted(moves.length, collection.noun)} to ${name}.`,
      );
    },
    setReviewed: (files, reviewed) =>
      queueChange(() => collection.engine[reviewed ? 'markReviewed' : 'markUnreviewed'](files)).catch(
        showFailure,
      ),
    ...auditActions({ collection, directory }),
    repair: (findings) =>
      changeFiles(
        (unsaved) => collection.engine.repair(findings, unsaved),
        ({ refused }) =>
          refused.length > 0 ? 'Repaired the other files.' : `Fixed ${counted(findings.length, 'finding')}.`,
      ),
    chooseExamples: () => chooseExamples({ collection, directory }).catch((error) => failed(error) || []),
    async run(command, files) {
      if (!workbenchCommands.includes(command)) throw new Error(`A page cannot run ${command}.`);
      const target = files?.length ? [collection.uriOf(files[0]), new SelectedItems(files)] : [here];
      await vscode.commands.executeCommand(`captionwalk.${command}`, ...target);
    },
  };
}

function failed(error: unknown): false {
  showFailure(error);
  return false;
}
