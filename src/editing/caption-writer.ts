import { realpathSync } from 'node:fs';
import type { UserData } from '../store/index';
import type { Change } from './changes';
import { type Draft, Drafts, type SidecarEdit } from './drafts';
import { Journal } from './journal';
import { describeFailure, type Refusal } from './refusal';
import type { UndoOutcome } from './revert';
import { SavedSidecar } from './saved-sidecar';

interface EditOutcome {
  changed: { file: string; path: string; keywords: string[] }[];
  buffers: { path: string; text: string }[];
  refused: Refusal[];
}

/** Keyword edits on the text sidecars of one folder. Paths in and out are relative to it, with `/`. */
export class CaptionWriter {
  private readonly journal: Journal;

  constructor(
    private readonly folder: string,
    userData: UserData,
    private readonly encoding?: string,
  ) {
    this.journal = new Journal(userData);
  }

  /** Makes the edits as one batch. A path in `unsaved` is edited in that text, and not written. */
  async edit(edits: SidecarEdit[], unsaved: Record<string, string> = {}): Promise<EditOutcome> {
    const folder = realpathSync.native(this.folder);
    const outcome: EditOutcome = { changed: [], buffers: [], refused: [] };
    const drafts = new Drafts(folder, this.encoding, unsaved);
    for (const edit of edits) {
      try {
        drafts.edit(edit);
      } catch (error) {
        outcome.refused.push({ file: edit.file, path: edit.path, message: describeFailure(error) });
      }
    }

    const planned: { draft: Draft; routes: Draft['routes']; change?: Change }[] = [];
    for (const draft of drafts.changed()) {
      const { source, text, routes } = draft;
      if (source instanceof SavedSidecar) {
        for (const [change, served] of source.changesTo(text, routes)) {
          planned.push({ draft, routes: served, change });
        }
      } else {
        outcome.buffers.push({ path: source.path, text });
        planned.push({ draft, routes });
      }
    }

    const changes = planned.flatMap(({ change }) => change ?? []);
    const failures = this.journal.apply(folder, changes);
    for (const { draft, routes, change } of planned) {
      const message = change && failures.get(change);
      for (const [file, path] of new Map(routes.map(({ edit }) => [edit.file, edit.path]))) {
        if (message === undefined) outcome.changed.push({ file, path, keywords: draft.keywords });
        else outcome.refused.push({ file, path, message });
      }
    }
    return outcome;
  }

  /** Takes back the last batch that has files under the folder, wherever it was made from. */
  async undo(): Promise<UndoOutcome> {
    return this.journal.undo(realpathSync.native(this.folder));
  }

  /** Clears the temporary files that killed batches left. Cheap enough for every start. */
  async recover(): Promise<void> {
    this.journal.recover();
  }
}
