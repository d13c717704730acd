/**
 * The workbench's views, in the order of their tabs. A view is a component of `ViewProps`, in a
 * folder of its own, with an import and a line here.
 *
 * - It is mounted only while it shows, in a flex column that fills the tab and that scrolls if the view does not.
 *   `useKept(name, initial)` from kit/host.ts is state that outlasts that, and a reload.
 * - It imports its own style sheet. All sheets end up in one, so it nests its rules under a class of its own.
 *   workbench.css has `.toolbar`, `.empty`, `.quiet` and `.button.secondary`. The tab is the CSS container
 *   `workbench`, and is narrow below 640px.
 * - It asks with `useAnswer(() => folder.…, [subject], [revision])`, or `usePacedAnswer` if the answer is costly.
 * - It speaks to screen readers with `announce` from kit/announcer.tsx.
 * - It calls `preventDefault()` on a key that it takes, which keeps the key from the shell and from the editor.
 *   The shell takes Ctrl+Shift+1 to 7, and the keys of undo and redo.
 * - It keeps no history. What it wants to show again after an undo, it keeps in `ViewSnapshots` (reveal-undo.ts).
 * - Its element with `data-autofocus` gets the keyboard when the view is shown, even if it is drawn later.
 * - kit/grid/picture-grid.tsx is a virtual grid of any files, with marks and selection.
 *
 * Journeys drive it with test/editor/rig/workbench-page.ts, and check it with rig/accessibility.ts.
 */

import type { ComponentType } from 'preact';
import type { Status } from '../../protocol/engine';
import type { Place, ViewName, WorkbenchActions } from '../../protocol/workbench-page';
import type { PageFolder } from '../kit/host';
import { Audit } from './audit/audit';
import { CaptionView } from './caption/caption-view';
import { Gallery } from './gallery/gallery';
import { NextView } from './next/next-view';
import { SearchView } from './search/search-view';
import { TermView } from './term/term-view';
import type { GalleryListing } from './use-listing';
import { Vocabulary } from './vocabulary/vocabulary';

export interface ViewProps {
  /** The engine's queries, and edits that need no preview. */
  folder: PageFolder;
  /** What the tab is about, and the `within` of its questions: '' for the collection's root. */
  directory: string;
  /** Goes up whenever the engine's answers may differ: several times a second while it is indexing. */
  revision: number;
  status: Status | undefined;
  listing: GalleryListing;
  /** A new object at each `go`. Coming back by its tab, a view gets the `term` that it last had. */
  place: Place;
  go(place: Place): void;
  actions: WorkbenchActions;
}

interface View {
  name: ViewName;
  title: string;
  /** A codicon's name. */
  icon: string;
  component: ComponentType<ViewProps>;
}

export const views: View[] = [
  { name: 'gallery', title: 'Gallery', icon: 'file-media', component: Gallery },
  { name: 'caption', title: 'Caption', icon: 'edit', component: CaptionView },
  { name: 'term', title: 'Keyword', icon: 'tag', component: TermView },
  { name: 'next', title: 'Next', icon: 'lightbulb', component: NextView },
  { name: 'audit', title: 'Audit', icon: 'checklist', component: Audit },
  { name: 'vocabulary', title: 'Vocabulary', icon: 'book', component: Vocabulary },
  { name: 'search', title: 'Search', icon: 'search', component: SearchView },
];
