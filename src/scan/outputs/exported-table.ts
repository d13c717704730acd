/** Recognises the tables that an export wrote, by our record of them or else by their layout. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { attempt } from '../../captions/attempt';
import { type Caption, isCaptioned, parseCaption } from '../../captions/caption';
import { type Appearance, type Origin, shownCaptions } from '../../captions/entry';
import { termOf } from '../../captions/index';
import { parseJson } from '../../captions/json';
import { realPath } from '../../store/paths';
import { contentHash, type ExportLog, type ExportRecord } from '../../user-data/export-log';
import { readHead } from '../files';

const COCO = /^\{\n "info": \{\},\n "licenses": \[\],\n "images": \[\n {2}\{\n {3}"id": 1,\n/;
const COCO_KEY =
  /^ +"(?!(?:info|licenses|images|annotations|id|file_name|width|height|image_id|caption|language)")/m;
const COLUMNS = /^file_name,text,tags(?:,text_([\w-]+),tags_\1)*$/;
const SPREADSHEET = /^\ufeff(.*)\r\n/;

/** Whether a file that starts so could be an export, also one that another program has saved since. */
const mayBeExport = (head: string) =>
  (head.includes('file_name') && head.includes('tags')) || head.includes('"licenses"');

/** Whether a text is laid out exactly as an export, by this or an earlier version. */
export function hasExportShape(text: string): boolean {
  if (COCO.test(text)) return !COCO_KEY.test(text);
  if (text.startsWith('{"file_name":')) return text.trimEnd().split('\n').every(isExportedLine);
  if (COLUMNS.test(SPREADSHEET.exec(text)?.[1] ?? '')) return true;
  if (!COLUMNS.test(text.slice(0, text.indexOf('\n')))) return false;
  const [header, ...rows] = Papa.parse<string[]>(text.trimEnd(), { delimiter: ',' }).data;
  return rows.every(
    (row) =>
      row.length === header.length && (row[2].startsWith('["') || repeats(row[1], row[2].split(/, ?/))),
  );
}

function isExportedLine(line: string): boolean {
  const row = parseJson(line) as Record<string, unknown> | undefined;
  if (!row || JSON.stringify(row) !== line || !COLUMNS.test(Object.keys(row).join())) return false;
  return typeof row.text === 'string' && Array.isArray(row.tags) && repeats(row.text, row.tags.map(String));
}

/** Other people's tables have these columns too, but only ours repeat the tags in the text, where commas allow. */
const repeats = (text: string, tags: string[]) =>
  tags.every((tag) => text.includes(tag)) || tags.some((tag) => /[,，、]/.test(tag));

/** What files other than the table say of an item. */
export interface Others {
  origins: Origin[];
  shownIn?: Appearance[];
}

/** Whether the item's other files say all that its row does, something else, or nothing. */
type RowAgreement = 'agrees' | 'differs' | 'lacks';

/** Below this share of rows that agree, the few sidecars are what a conversion to the table left behind. */
const AGREEING_SHARE = 1 / 4;

const wordsOf = ({ keywords, sentences }: Caption) =>
  [...keywords, ...sentences].flatMap((text) => termOf(text).match(/[\p{L}\p{N}]+/gu) ?? []);

function covers(captions: Caption[], row: Caption): boolean {
  const isCopy = ({ keywords, sentences }: Caption) =>
    keywords.join() === row.keywords.join() && sentences.join() === row.sentences.join();
  if (captions.some(isCopy)) return true;
  const words = new Set(captions.flatMap(wordsOf));
  return wordsOf(row).every((word) => words.has(word));
}

/** COCO has no place for keywords but a caption. */
const hasKeywords = ({ keywords, sentences }: Caption) =>
  keywords.length > 0 || sentences.some((sentence) => parseCaption(sentence)?.keywords.length);

const items = (count: number) => (count === 1 ? 'one item' : `${count} items`);

/**
 * A table that an export wrote, or that looks so. While the items have captions of their own it is an output, and
 * is not read. Once those are gone, as after a conversion, it is their source.
 */
export class ExportedTable {
  /** The caption of each item that it names. */
  private rows = new Map<string, Caption>();
  private readonly agreements = new Map<string, RowAgreement>();
  private counts = { agrees: 0, differs: 0, lacks: 0 };

  private constructor(
    /** Real, as is `root`. */
    readonly path: string,
    private readonly root: string,
    private readonly hash: string,
    private readonly hasShape: boolean,
    private readonly log?: ExportLog,
  ) {}

  /** Undefined for any other table. */
  static at(folder: string, name: string, log?: ExportLog): ExportedTable | undefined {
    return attempt(() => {
      const path = realPath(join(folder, name));
      if (!mayBeExport(readHead(path))) return undefined;
      const bytes = readFileSync(path);
      const hash = contentHash(bytes);
      const hashes = log?.at(path)?.hashes ?? [];
      const hasShape = hashes.includes(hash) || hasExportShape(bytes.toString());
      if (!hasShape && hashes.length === 0) return undefined;
      return new ExportedTable(path, realPath(folder), hash, hasShape, log);
    });
  }

  get record(): ExportRecord | undefined {
    return this.log?.at(this.path);
  }

  private get isAsWritten(): boolean {
    return this.record?.hashes.includes(this.hash) === true;
  }

  private get wasEdited(): boolean {
    return !this.isAsWritten && (!this.hasShape || (this.record?.hashes.length ?? 0) > 0);
  }

  /** The items that lack a caption file for another reason than an edit of ours. */
  private get orphaned(): number {
    const emptied = new Set(this.record?.emptied);
    if (emptied.size === 0) return this.counts.lacks;
    let count = 0;
    for (const [file, agreement] of this.agreements)
      if (agreement === 'lacks' && !emptied.has(join(this.root, file))) count++;
    return count;
  }

  get isOutput(): boolean {
    if (this.record?.isSource) return false;
    const { size } = this.agreements;
    // A table of empty rows may be someone's form to fill in.
    if (size === 0) return this.isAsWritten;
    return 2 * this.orphaned <= size || (this.isAsWritten && this.counts.agrees >= AGREEING_SHARE * size);
  }

  /** A warning that an exported table holds text which the captions lack, and which is therefore not read. */
  get problem(): string | undefined {
    if (this.wasEdited)
      return 'This export has been edited, but an export is not read. Make those changes in the captions, and delete it.';
    if (this.orphaned > 0)
      return `This export is not read, but has captions for ${items(this.orphaned)} with no caption file. An export over it drops them.`;
    if (this.counts.differs > 0 && !this.isAsWritten)
      return `This looks like an export, so it is not read, but it says more than the captions of ${items(this.counts.differs)}. An export over it drops that.`;
    return undefined;
  }

  has(file: string): boolean {
    return this.rows.has(file);
  }

  link(rows: Map<string, Caption>, othersOf: (file: string) => Others): void {
    this.rows = rows;
    this.agreements.clear();
    this.counts = { agrees: 0, differs: 0, lacks: 0 };
    this.compare(rows.keys(), othersOf);
  }

  /** Takes in items whose other files have changed. */
  compare(files: Iterable<string>, othersOf: (file: string) => Others): void {
    const { isAsWritten } = this;
    for (const file of files) {
      const row = this.rows.get(file);
      if (!row || !isCaptioned(row)) continue;
      const [before, agreement] = [this.agreements.get(file), agreementOf(row, othersOf(file), isAsWritten)];
      if (before) this.counts[before]--;
      this.counts[agreement]++;
      this.agreements.set(file, agreement);
    }
  }
}

function agreementOf(row: Caption, { origins, shownIn }: Others, isAsWritten: boolean): RowAgreement {
  const captions = [...origins.map(({ caption }) => caption), ...shownCaptions(shownIn)];
  if (covers(captions, row)) return 'agrees';
  // With no record, sentences here and keywords there are two halves of a caption rather than two versions.
  const isVersion = ({ keywords, sentences }: Caption) =>
    isAsWritten ||
    (keywords.length > 0 && hasKeywords(row)) ||
    (sentences.length > 0 && row.sentences.length > 0);
  // Embedded keywords travel with the picture, and photo programs leave XMP files that never had a caption.
  const replaces = ({ kind, caption }: Origin) =>
    isCaptioned(caption) ? kind !== 'embedded' && isVersion(caption) : kind === 'text' || kind === 'table';
  return origins.some(replaces) || (shownIn && isAsWritten) ? 'differs' : 'lacks';
}
