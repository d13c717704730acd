import type { Status } from '../../protocol/engine';
import type { Place, WorkbenchActions } from '../../protocol/workbench-page';
import type { PageFolder } from '../kit/host';
import type { GalleryListing } from './use-listing';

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
