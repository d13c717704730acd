import { stat } from 'node:fs/promises';
import type { AuditActions } from '../../protocol/audit-page';
import { askInDialog } from '../dialog';
import type { CollectionFolder } from '../folders/folder';
import { showFailure } from '../notify';
import { dismiss, dismissedIn } from './dismissals';

/** As many as a dialog holds without scrolling. */
const NAMED_FILES = 12;

export function auditActions({ collection, directory }: CollectionFolder): AuditActions {
  return {
    async dismissFindings(findings, dismissed) {
      try {
        await dismiss(collection, findings, dismissed);
        return true;
      } catch (error) {
        showFailure(error);
        return false;
      }
    },
    dismissedFindings: async () =>
      (await dismissedIn(collection)).filter(
        ({ file }) => !directory || !file || file.startsWith(`${directory}/`),
      ),
    async confirmFiles(question, files) {
      const rest = files.length > NAMED_FILES ? [`and ${files.length - NAMED_FILES} more`] : [];
      const detail = [...files.slice(0, NAMED_FILES), ...rest].join('\n');
      return Boolean(await askInDialog(question, detail, 'Apply'));
    },
    fileSizes: (files) =>
      Promise.all(files.map(async (file) => (await stat(collection.uriOf(file).fsPath)).size)),
  };
}
