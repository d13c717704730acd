import type { CaptionStyle } from '../captions/index';
import type { CallOptions } from '../protocol/calls';
import type { EngineMethods, EngineOptions, Status } from '../protocol/engine';
import type { Preferences } from '../user-data/preferences';
import type { CaptionServer } from './caption-server/caption-server';
import type { CollectionSet } from './collection-set';
import type { Indexer } from './indexer/indexer';
import type { MeaningIndex } from './meanings/meaning-index';
import type { WordList } from './new-words/word-list';
import type { Remote } from './process/rpc';
import type { Writer } from './writer/writer';

/** Some of the engine's methods. A long one finds its call's `signal` and `onProgress` in `this`. */
export type Queries<Methods = Partial<EngineMethods>> = Methods & ThisType<CallOptions>;

/** A caller may name the folder itself as '.' or not at all. */
export const inFolder = (path = '') => (path === '.' ? '' : path);

/** What a query may use of an open folder. It changes files and notes only through the indexer. */
export interface QueryContext {
  readonly options: Readonly<EngineOptions>;
  readonly collections: Omit<CollectionSet, 'arrange' | 'renew' | 'update'>;
  readonly indexer: Remote<Omit<Indexer, 'scan' | 'setPaused' | 'close'>>;
  readonly meanings: Omit<MeaningIndex, 'update' | 'schedule' | 'close'>;
  readonly writer: Pick<Writer, 'isReady' | 'lack' | 'forItem'>;
  /** Absent unless the user has named one. */
  readonly server?: Pick<CaptionServer, 'forItem'>;
  readonly preferences: Preferences;
  readonly wordList: Pick<WordList, 'tags' | 'rules' | 'index' | 'words' | 'has' | 'rarityOf'>;
  readonly status: Status;
  /** Resolves once all indexing, linking and tuning is done. In the editor, meanings may still be to come. */
  settled(signal?: AbortSignal): Promise<void>;
  /** How the captions in a file's directory are written. */
  styleAt(file: string): Promise<CaptionStyle>;
}
