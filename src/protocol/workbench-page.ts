import type { Finding } from './audit';
import type { EditRequest } from './editing';
import type { Status } from './engine';
import type { Page, PageHost } from './page';
import type { Search } from './search';

/** The engine's two ways of finding faults. */
export type Check = 'audit' | 'checkForTraining';

/** What only the review list asks of the extension host. */
export interface AuditActions {
  dismissFindings(findings: Finding[], dismissed: boolean): Promise<boolean>;
  /** Those dismissed in this workspace under the tab's directory, the latest first. */
  dismissedFindings(): Promise<Finding[]>;
  /** Opens the finding's document, for the user to write the text there. Resolves to whether it was written. */
  writeAltText(finding: Finding): Promise<boolean>;
  /** Has a model do what the findings' `fromPicture` says, after a preview. */
  writeFromPictures(findings: Finding[]): Promise<void>;
  /** Asks before whole files are trashed or repaired. */
  confirmFiles(question: string, files: string[]): Promise<boolean>;
  /** In bytes. */
  fileSizes(files: string[]): Promise<number[]>;
}

export type ViewName = 'gallery' | 'caption' | 'term' | 'next' | 'audit' | 'vocabulary' | 'search';

/** A view of the workbench, and what it is to show. */
export interface Place {
  view: ViewName;
  /** Becomes the current picture. */
  file?: string;
  /** Becomes the gallery's filter. */
  where?: string;
  term?: string;
  /** Which of the term's candidates the Keyword view shows. */
  kind?: 'lacking' | 'doubtful';
  /** Is run anew. */
  check?: Check;
  /** Takes the place of the search on show. */
  search?: Search;
  /** Whether the Search view shows its log. */
  history?: boolean;
}

export interface WorkbenchState {
  folder: string;
  /** The directory that the tab is about: '' for the collection's root. */
  directory: string;
  /** The directory's URI. The page keeps it, so that the tab can be restored. */
  uri: string;
  status?: Status;
  /** Goes up whenever the engine's answers may differ. */
  revision: number;
}

export const workbenchCommands = [
  'learnFromFolder',
  'editCaptions',
  'captionFolder',
  'exportCaptions',
  'clearSearchHistory',
  'downloadModel',
  'pause',
  'resume',
] as const;

/** None of these rejects: the host tells the user what failed or was refused. */
export interface WorkbenchActions extends AuditActions {
  /** Shows a batch, and writes it on Apply. `title` is as in `Remove “sky”`. Resolves to whether it was written. */
  preview(title: string, edits: EditRequest['edits']): Promise<boolean>;
  /**
   * To the trash, or to a folder that the user is asked for. `joining` is the latest batch, if one undo is to take
   * back both. Resolves to whether anything moved.
   */
  relocate(files: string[], to: 'trash' | 'folder', joining?: string): Promise<boolean>;
  setReviewed(files: string[], reviewed: boolean): Promise<void>;
  /** Resolves to whether any file changed. */
  repair(findings: Finding[]): Promise<boolean>;
  /** Asks for pictures from anywhere: items, or absolute paths. None if the user backs out. */
  chooseExamples(): Promise<string[]>;
  /** Runs a command on these items, or else on the tab's directory. */
  run(command: (typeof workbenchCommands)[number], files?: string[]): Promise<void>;
}

export interface WorkbenchHost extends PageHost, WorkbenchActions {
  /** The handshake: the page is listening. The host sends nothing before it. */
  ready(): Promise<void>;
}

export interface WorkbenchPage extends Page {
  show(state: WorkbenchState): void;
  go(place: Place): void;
}
