import { useRef } from 'preact/hooks';
import type { EditOutcome } from '../../../protocol/page';
import { counted, quoted } from '../../../protocol/wording';
import { announce } from '../../kit/announcer';
import { noun, nounFor } from '../../kit/media';
import type { ViewProps } from '../view-props';

/** About a screenful. More than that cannot be checked by eye, so the change is previewed. */
export const needsPreview = (files: string[]) => files.length > 50;

export type SelectionActions = ReturnType<typeof useSelectionActions>;

export function useSelectionActions({ folder, listing, actions, go }: ViewProps) {
  const { files, selection } = listing;
  const selected = counted(selection.length, nounFor(selection));
  const moving = useRef(false);

  /** The picture that will stand where the selection began. */
  function successor(): string | undefined {
    const leaving = new Set(selection);
    const first = files.indexOf(selection[0]);
    return files.find((file, index) => index > first && !leaving.has(file)) ?? files[first - 1];
  }

  return {
    async relocate(to: 'trash' | 'folder') {
      if (selection.length === 0) return announce(`Select ${noun()}s first.`);
      if (moving.current) return;
      const next = successor();
      moving.current = true;
      const moved = await actions.relocate(selection, to).finally(() => {
        moving.current = false;
      });
      if (!moved || next === undefined) return;
      listing.setCurrent(next);
      listing.select([next]);
    },
    findSimilar() {
      if (selection.length === 0) return announce(`Select ${noun()}s first.`);
      go({ view: 'search', search: { like: selection } });
    },
    async setReviewed(reviewed: boolean) {
      if (selection.length === 0) return announce(`Select ${noun()}s first.`);
      await actions.setReviewed(selection, reviewed);
      announce(`Marked ${selected} as ${reviewed ? 'reviewed' : 'unreviewed'}.`);
    },
    async change(step: 'add' | 'remove', keywords: string[]): Promise<EditOutcome> {
      const named = keywords.map(quoted).join(', ');
      const edits = [{ files: selection, [step]: keywords }];
      const outcome = needsPreview(selection)
        ? { taken: await actions.preview(`${step === 'add' ? 'Add' : 'Remove'} ${named}`, edits) }
        : await folder.write(edits);
      if (outcome.taken)
        announce(step === 'add' ? `Added ${named} to ${selected}.` : `Removed ${named} from ${selected}.`);
      return outcome;
    },
  };
}
