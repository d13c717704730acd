import type { Catalogue } from '../collection/catalogue';
import type { CaptionWriter } from './index';

type SidecarEdit = Parameters<CaptionWriter['edit']>[0][number];
type ItemEdit = Omit<SidecarEdit, 'path' | 'style'>;

/** Finds the sidecars that edits of items concern. A keyword is added to one, and removed from all. */
export function planEdits(catalogue: Catalogue, itemEdits: ItemEdit[]) {
  const edits: SidecarEdit[] = [];
  const refused: { file: string; path: string; message: string }[] = [];
  const edited = new Set(itemEdits.map(({ file }) => file));
  for (const { file, add, remove } of itemEdits) {
    const sidecars = catalogue.entries.get(file)?.sidecars;
    const path = sidecars && (sidecars[0] ?? catalogue.newSidecar(file));
    const bystander = path && catalogue.sharing(file).find((other) => !edited.has(other));
    if (!sidecars) {
      refused.push({ file, path: file, message: 'It is not a picture of this collection.' });
    } else if (!path) {
      refused.push({ file, path: file, message: 'Every name that its caption file could have is taken.' });
    } else if (bystander) {
      const message = `${path} is also the caption of ${bystander}. Rename one of the pictures, or edit both at once.`;
      refused.push({ file, path, message });
    } else {
      const { style } = catalogue.conventionAt(file);
      edits.push({ file, path, style, add, remove });
      if (remove?.length)
        edits.push(...sidecars.slice(1).map((other) => ({ file, path: other, style, remove })));
    }
  }
  return { edits, refused };
}
