import type { CaptionStyle } from '../captions/index';
import type { EngineOptions, Status } from '../protocol/engine';
import type { TagIndex } from '../suggest/tag-index';
import type { Preferences } from '../user-data/preferences';
import type { CollectionSet } from './collection-set';
import type { Indexer } from './indexer/indexer';
import type { Remote } from './process/rpc';

/** What a query may use of an open folder. It changes files and notes only through the indexer. */
export interface QueryContext {
  readonly options: Readonly<EngineOptions>;
  readonly collections: Omit<CollectionSet, 'arrange' | 'renew' | 'update'>;
  readonly indexer: Remote<Omit<Indexer, 'scan' | 'setPaused' | 'close'>>;
  readonly preferences: Preferences;
  /** Extra vocabulary, from the folder's tag lists. */
  readonly tags: TagIndex;
  readonly status: Status;
  settled(): Promise<Status>;
  /** How the captions in a file's directory are written. */
  styleAt(file: string): Promise<CaptionStyle>;
}
