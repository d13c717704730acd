import type { CaptionEdit } from '../captions/format';
import type { Refusal } from './refusal';

export interface BatchRequest {
  edits: (CaptionEdit & { files: string[]; language?: string })[];
  /** The path of each hierarchical keyword in `add` and `rename`, by the keyword as given there. */
  paths?: Record<string, string>;
  /** Texts that are edited in place of their files, by path. */
  unsaved?: Record<string, string>;
  dryRun?: boolean;
  /** Where a first caption goes if there is none around to follow. */
  newCaptions?: string;
}

interface Words {
  keywords: string[];
  sentences: string[];
  text: string;
}

export interface ChangedItem extends Words {
  file: string;
  /** Its caption files that changed. */
  paths: string[];
  before: Words;
}

export interface BatchOutcome {
  changed: ChangedItem[];
  buffers: { path: string; text: string }[];
  refused: Refusal[];
  batch?: string;
  unguided: number;
  xmp: boolean;
  /** The files that changed on disk. */
  paths: string[];
}
