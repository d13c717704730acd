/**
 * The engine's API. Every `file` and `path` is relative to the collection's folder, with `/`:
 * a `file` is an item's media file, a `path` is any file. A `term` may be given in any of its
 * spellings, and comes back in the one that the collection uses most.
 *
 * A picture from a folder that the collection only learns from has its absolute path as its `file`. It can
 * be evidence and has thumbnails, but is no item and is never edited. Where a subfolder is a collection of
 * its own, `within` is any path that says which one a question is about.
 */

import type { Across } from './across';
import type { Audit } from './audit';
import type { Abortable, MethodsWith } from './calls';
import type { Editing } from './editing';
import type { Guidance } from './guidance';
import type { Medium, Playing } from './media';
import type { GpuStatus } from './models';
import type { Reasons } from './reasons';
import type { Searching } from './search';
import type { Describing, DescribingBatches, DescribingFigures, Documents } from './sentences';
import type { Vocabulary } from './vocabulary';
import type { Workbench } from './workbench';

export type Preset = 'default' | 'quick' | 'offline' | 'paper';
export type FeatureKind = 'model' | 'offline' | 'paper' | 'imported';

export interface EngineOptions {
  /** Absolute. */
  folder: string;
  /** Where the cache and the user's data live; the per-user directory if absent. */
  store?: string;
  preset?: Preset;
  /** Glob patterns of the media files to take; all of them if absent or empty. */
  include?: string[];
  exclude?: string[];
  /** Directories that are scanned even if hidden or git-ignored, because the user started there. */
  startedFrom?: string[];
  /** Of caption files without a byte order mark: a WHATWG label or a value of VS Code's `files.encoding`. */
  encoding?: string;
  /** For a folder that is not trusted: no symbolic link may lead a read or a write out of it. */
  confined?: boolean;
  /** Names the program in the entries that it adds to the history. */
  author?: string;
  /** Reads and edits captions without looking at any picture, and so starts sooner. */
  captionsOnly?: boolean;
  /** Whether indexing gives way to other programs, as it should beside an editor. */
  background?: boolean;
  /** Gives a meaning only to the captioned items and to those that a call names, for a question about a few. */
  lazyMeanings?: boolean;
  /** The same for indexing. Other items are not `indexed`, so this is no use for searches or audits. */
  lazyIndexing?: boolean;
  /** A folder with the model's `model.safetensors`, in place of the one from Hugging Face. */
  modelFolder?: string;
  /** Runs each model on the graphics card if a trial shows that to be sound and faster. See `Status.gpu`. */
  gpu?: boolean;
  /**
   * A folder of `.npy` shards with their lists of files, or one such shard, in place of our own features. If
   * absent, the ones that `captionwalk index --vectors` was given for the folder; with `false`, none.
   */
  vectors?: string | false;
  /** The program that decodes video, and sound other than WAV; `ffmpeg` on the PATH if absent. */
  ffmpeg?: string;
  /** It is sent the pictures whose sentences are asked for. The `paper` preset ignores it. */
  captionServer?: CaptionServerOptions;
  /** Added to the stored rules of `folder`, for as long as this engine is open. */
  rules?: Partial<Pick<FolderRules, 'never' | 'learnFrom'>>;
}

/** An OpenAI-compatible server, whose model writes in place of the built-in one. */
export interface CaptionServerOptions {
  /** Such as `localhost:11434` or `https://example.org/v1`. */
  url: string;
  /** Needed only where the server has several. */
  model?: string;
  key?: string;
  /** For how long the model may write nothing. 300 if absent. */
  silenceSeconds?: number;
}

/** How a program stands between the engine and a caption server. Without it, naming a server is consent. */
export interface ServerGuard {
  /** Awaited before each request for a caption. If it rejects, nothing is sent. */
  admitServer(origin: string): Promise<{ key?: string } | undefined>;
  /** The server has refused the key, or the lack of one. */
  serverWantsKey(origin: string): void;
}

/** What the user has decided for a directory and everything below it. */
export interface FolderRules {
  /** Terms that are never suggested. `*` stands for any characters and `?` for one. */
  never: string[];
  /** Whether it is a collection of its own, which shares no evidence with the folder around it. */
  separate: boolean;
  /** Absolute paths of captioned folders that serve as read-only evidence. */
  learnFrom: string[];
  /** Whether caption files that link to anywhere outside the folder are read and written. Absent unless true. */
  followLinks?: boolean;
  /** Whether starter words are offered. Absent unless false, which also holds for the directories below. */
  starterWords?: boolean;
}

/** Why a model of the preset is not in use: it is not downloaded yet, or cannot run. */
export type ModelLack = { state: 'absent' } | { state: 'unavailable'; message: string };

/** The second pass of indexing, in which the word model gives pictures, clips and terms their meanings. */
export interface MeaningStatus {
  /** How many different pictures and clips have a meaning. */
  known: number;
  /** How many of the items whose meanings were not in the cache have been looked at. */
  done: number;
  total: number;
  /** Whether more are to come, of items or of terms. The phase may be `ready` meanwhile. */
  pending: boolean;
  lack?: ModelLack;
}

export interface Status {
  phase: 'scanning' | 'indexing' | 'linking' | 'tuning' | 'ready' | 'paused' | 'failed';
  /** Progress of `indexing`: how many of the items that were not in the cache have been looked at. */
  done: number;
  total: number;
  items: number;
  captioned: number;
  terms: number;
  /** How many captioned items come from the folders learned from. */
  borrowed: number;
  /** The media of which there are items. */
  media: Medium[];
  features: FeatureKind;
  /** Absent also where there is no picture or clip, and so no use for the model. */
  model?: ModelLack;
  /** Absent where the preset has no word model, vectors are imported, or there is no picture or clip. */
  meanings?: MeaningStatus;
  /** Absent also where the preset has no writing model, a caption server writes, or there is no picture or clip. */
  writer?: ModelLack;
  /** Absent without the option `gpu`. */
  gpu?: GpuStatus;
  /** How many sounds and clips cannot be looked at until ffmpeg is installed. */
  needFfmpeg?: number;
  /** Why the phase is `failed`, or why it is `scanning` again. */
  message?: string;
}

export interface Problem {
  /** The item concerned, or else the same as `path`. */
  file: string;
  /** The file at fault: the media file or its sidecar. */
  path: string;
  message: string;
}

export interface Item {
  file: string;
  medium: Medium;
  /** In the file's order and spelling. */
  keywords: string[];
  /** For each keyword, its category in the tag lists, or ''. Absent where none has one. */
  categories?: string[];
  sentences: string[];
  /** The caption as it is written, with its order, marks and line ends. */
  text: string;
  /** Of the caption file that was asked about. `keywords`, `sentences`, `text` and `sidecar` are then of it alone. */
  language?: string;
  /** Its caption in each language, if a file of it names one. '' stands for the files that name none. */
  languages?: Record<string, Pick<Item, 'keywords' | 'sentences' | 'text'>>;
  /** The caption file of its own that takes new keywords, if there is one. */
  sidecar?: string;
  /** Every file that holds some of its caption: sidecars and tables. */
  captionFiles: string[];
  /** The names in its face regions, if it has any. They are no part of its caption. */
  people?: string[];
  /** Whether a person has yet to look at what was written for it. */
  unreviewed: boolean;
  /** Terms that are no longer suggested for it. */
  dismissed: string[];
  /** Whether its file has been looked at. Until then, suggestions rest on keywords alone. */
  indexed: boolean;
}

/** Where a word that no caption has comes from: the starter words that we ship, a word list in the folder, or face regions. */
export type WordSource = 'starter' | 'list' | 'faces';

export interface Suggestion {
  term: string;
  /** Set where no caption has the term yet. */
  newFrom?: WordSource;
  /** Its name in a tag list, such as `artist`. */
  category?: string;
  /** The chance that it is right, going by how suggestions fared on this collection's own captions. */
  confidence: number;
  /** Where the collection has languages. */
  language?: string;
}

export interface Completion extends Suggestion {
  /** How many items have the term. 0 for a new word. */
  count: number;
  /** The term as it must be written at the cursor: escaped for JSON, CSV or XML. */
  insert: string;
  /** The alias from a tag list that matched what was typed. */
  alias?: string;
}

export interface Completions {
  /** The item that the cursor is in the caption of. */
  file: string;
  /** The span of the text that an item replaces: the keyword under the cursor. */
  start: number;
  end: number;
  /** What goes before an item to keep the file's spacing, as when the cursor is right after a comma. */
  lead: string;
  items: Completion[];
  /** Whether the items are words that continue a sentence, and not keywords or a caption's first word. */
  inSentence: boolean;
  /** Text to insert at the cursor: the rest of a likely keyword, or the next one. Absent when unsure. */
  ghost?: string;
  /** The part that still lacks the writing model's words. After waiting for it, this means that the model did not serve. */
  pending?: 'list' | 'ghost';
}

export interface CompletionOptions {
  keywordsOnly?: boolean;
  /** The text at the cursor is a sentence from its first letter on. */
  sentencesOnly?: boolean;
  language?: string;
  /** For a document: `text` is its tags, as a plain caption. */
  asCaption?: boolean;
  /** How long to wait for the writing model, inside a sentence: `nothing` under `background`, and otherwise `ghost`. */
  waitFor?: 'nothing' | 'list' | 'ghost';
}

export interface TermCount {
  term: string;
  count: number;
  /** Of a term from files that name their language. */
  language?: string;
  /** No caption has it: it is a word of documents or subtitles, and `count` is of those. */
  inText?: boolean;
  /** Set where no caption has the term yet, and `count` is 0. */
  newFrom?: WordSource;
  /** Its category in the tag lists, from `terms`, `vocabulary` and `keywordAt`. */
  category?: string;
}

export interface RelatedTerm extends TermCount {
  score: number;
}

export interface Metric {
  metric: 'accuracy' | 'f1@5' | 'keys per keyword';
  ours: number;
  /** The same for suggesting and completing by frequency. */
  baseline: number;
}

/** How suggestions fare on captions that were held out. Baselines suggest and complete by frequency. */
export interface Evaluation {
  heldOut: number;
  metrics: Metric[];
  /** The terms missed most often: `found` of the `count` held-out items that have one got it suggested. */
  weakest: (TermCount & { found: number })[];
  /** Accuracy when learning from fewer captions, in rising order. */
  curve: { captions: number; ours: number; baseline: number }[];
}

/** Any call that writes nothing also takes a `signal`: see `Abortable`. */
export type Engine = {
  [Name in keyof EngineMethods]: Name extends MethodsWith<{ writes: string }>
    ? EngineMethods[Name]
    : Abortable<EngineMethods[Name]>;
};

export interface EngineMethods
  extends Reasons,
    Across,
    Playing,
    DescribingBatches,
    DescribingFigures,
    Editing,
    Workbench,
    Vocabulary,
    Guidance,
    Audit,
    Searching,
    Documents,
    Describing {
  status(): Promise<Status>;
  /** Resolves once indexing, linking and tuning are done, or paused. `meanings: false` leaves out the second pass. */
  settled(options?: { meanings?: boolean }): Promise<Status>;
  problems(): Promise<Problem[]>;
  /** Stops indexing. What is known keeps answering, and the item in front of the user is still looked at. */
  pause(): Promise<void>;
  /** Also tries again after a failure. */
  resume(): Promise<void>;
  /** Starts using the word model or the writing model, if it has been downloaded since the folder was opened, or has failed. */
  lookForModel(): Promise<void>;
  /** Takes in files or directories that were made, changed or deleted. */
  refresh(paths: string[]): Promise<void>;
  /** Adds to `startedFrom`. */
  startFrom(directory: string): Promise<void>;

  /** The item that a media or caption file belongs to. It jumps the indexing queue, and this waits for it. */
  focus(path: string): Promise<Item | undefined>;
  /** The items named, or all, by name. Rejects a file that is no item. */
  items(files?: string[]): Promise<Item[]>;
  /** An item as it would be if its caption file held `text`. */
  item(file: string, text: string, language?: string): Promise<Item>;
  /**
   * A `data:` URL of the upright picture, a sound's spectrogram, a clip's frames or a document's page, at most
   * `size` pixels a side.
   */
  thumbnail(file: string, size: number): Promise<string>;

  /** Keywords that the item lacks, best first. `text` stands in for its saved caption. */
  suggest(file: string, options?: { top?: number; text?: string; language?: string }): Promise<Suggestion[]>;
  /** The list for a cursor in a caption file's text. `path` is a caption file of any format,
   * or a media file, for which `text` is a plain caption. */
  complete(
    path: string,
    text: string,
    offset?: number,
    options?: CompletionOptions,
  ): Promise<Completions | undefined>;
  /** The captioned items that did most to suggest a term for an item. For a new word, other items that it suits. */
  evidence(file: string, term: string, top: number, language?: string): Promise<string[]>;
  /**
   * Terms by count, or those that match `query` as they would in completion. With no terms at all, the words of
   * the texts. With `newWords`, new words fill the list: those that match, or else those that suit the folder. A caption file as `within` keeps to its language. `keywordsOnly` leaves out the words of sentences
   * and texts, which no edit of keywords reaches, and counts only keywords. `offered` keeps to what makes a keyword,
   * which few words of sentences do.
   */
  terms(options?: {
    query?: string;
    top?: number;
    within?: string;
    keywordsOnly?: boolean;
    newWords?: boolean;
    offered?: boolean;
  }): Promise<TermCount[]>;
  /** The term of each spelling, or else the word of a text. Any other comes back as it is, with a count of 0. */
  lookUp(spellings: string[], within?: string): Promise<TermCount[]>;
  /**
   * In the term's own language. A word that is only in texts gets other such words. One that no item has gets the
   * terms and new words nearest in meaning, and is rejected where words have no meanings.
   */
  related(term: string, top: number, within?: string): Promise<RelatedTerm[]>;
  /** Items that have a term, the most typical first. For a word that none has, those that it suits. */
  examples(term: string, top: number, within?: string): Promise<string[]>;
  /** Scores suggestions on captions held out of this collection. */
  evaluate(within?: string): Promise<Evaluation>;

  /** Stops suggesting terms for an item, or takes that back, as one entry in the history. They still complete. */
  dismiss(file: string, terms: string | string[], dismissed?: boolean): Promise<void>;
  /** The rules that are stored for the folder ('') and the directories below it. */
  rules(): Promise<(FolderRules & { directory: string })[]>;
  setRules(directory: string, rules: Partial<FolderRules>): Promise<void>;

  close(): Promise<void>;
}

export interface EngineEvents extends Partial<ServerGuard> {
  status(status: Status): void;
  /** Answers may differ now. At most a few times a second. */
  changed(): void;
  /** The whole list, whenever it changes. */
  problems(problems: Problem[]): void;
}
