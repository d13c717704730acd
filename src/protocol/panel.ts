import type { Status } from './engine';
import type { Page, PageHost } from './page';

export interface ActivePicture {
  file: string;
  /** The media file's modification time, so that a picture changed on disk is drawn again. */
  modified: number;
  /** The caption file that is open, and its language, where the collection has languages. */
  captionFile?: string;
  language?: string;
  /** The caption file's text, while it has unsaved changes. */
  text?: string;
}

export interface PanelState {
  /** Absent when no folder is open. */
  collection?: {
    folder: string;
    name: string;
    status?: Status;
    /** Goes up whenever the engine's answers may differ. */
    revision: number;
  };
  picture?: ActivePicture;
  /** The file in front of the user, when it looks like a picture or a caption but belongs to no item. */
  leftOut?: string;
}

export type PanelAction =
  'openFolder' | 'openSettings' | 'ffmpegSetting' | 'pause' | 'resume' | 'learnFromFolder' | 'downloadModel';

export interface PanelHost extends PageHost {
  /** The handshake: the page is listening. The host sends nothing before it. */
  ready(): Promise<void>;
  run(action: PanelAction): Promise<void>;
}

export interface PanelPage extends Page {
  show(state: PanelState): void;
  /** Goes to a keyword's similar terms or, with none, to the vocabulary search. */
  browse(keyword?: string): void;
}
