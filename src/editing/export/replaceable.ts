import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isCaptioned } from '../../captions/caption';
import { isDocument } from '../../captions/documents/kinds';
import { meaningOf } from '../../captions/tables/columns';
import { tableFormatOf } from '../../captions/tables/index';
import { readShared } from '../../scan/caption-tables';
import type { Catalogue } from '../../scan/catalogue';
import { hasExportShape } from '../../scan/outputs/export-shape';
import { extensionOf, familyOf, isMedia, isSidecarFile, isSubtitles } from '../../scan/pairing/file-names';
import { nameIn } from '../../store/paths';
import { contentHash, type ExportLog } from '../../user-data/export-log';

const NEVER = 'so an export never replaces it. Export to another place.';
const SOURCE = `Captions are read from this file, ${NEVER}`;
const EDITED =
  'This export has been edited since it was written, so it is not replaced. Make those changes in the captions and delete it, or export to another place.';

/** Sound, video and pictures hold zero bytes, which text does only as UTF-16, behind its mark. */
const isBinary = (bytes: Buffer) =>
  bytes.includes(0) && ![0xfffe, 0xfeff].includes(bytes[0] * 256 + bytes[1]);

/** Extensions and most headers are ASCII, so they show in any encoding once UTF-16's zero bytes are out. */
function mayHoldCaptions(bytes: Buffer): boolean {
  const start = bytes.toString('latin1', 0, 2 ** 20).replaceAll('\0', '');
  const extensions = start.match(/\.\w{2,5}\b/g) ?? [];
  const headers = start.match(/"[\w ]+"(?=\s*:)/g) ?? start.split('\n', 1)[0].split(/[,;\t|]/);
  return (
    extensions.some((extension) => isMedia(`a${extension}`)) ||
    (headers.length > 1 && headers.some(meaningOf))
  );
}

/** Judges the files that an export would replace, in the folder or anywhere else. */
export class Targets {
  private readonly families = new Map<string, Set<string>>();

  constructor(
    private readonly setting: { root: string; catalogue: Catalogue; log: ExportLog; encoding?: string },
  ) {}

  /** Undefined if the file is an earlier export, or holds no captions. `path` is the real path of `named`. */
  whyNotReplaced(named: string, path: string, bytes: Buffer): string | undefined {
    const { root, catalogue, log } = this.setting;
    const name = nameIn(root, path);
    const role = name === undefined ? undefined : catalogue.roleOf(name);
    const record = log.at(path);
    if (role === 'source' || record?.isSource) return SOURCE;
    const isBesideMedia = [named, path].some((each) => this.isBesideMedia(each));
    const isOurs = record?.hashes.includes(contentHash(bytes));
    // A sidecar that we put beside a copy of its picture, in another folder, is still only a copy.
    const isCopy = isOurs && name === undefined && record?.from?.length === 0;
    if (isBesideMedia && role !== 'output' && !isCopy) return SOURCE;
    if (record?.hashes.length && !isOurs) return EDITED;
    // A table of ours that the scan passed over may have become the source of some folder's captions.
    if (isOurs && (!record?.folder || (record.folder === root && name === undefined))) return undefined;
    if (role === 'output') return undefined;

    if ([named, path].some((each) => extensionOf(each) === '.xmp'))
      return 'An XMP file may hold develop settings, so an export never replaces one.';
    if (isBinary(bytes)) return 'This is no text file, so an export never replaces it.';
    if (isDocument(path) && !tableFormatOf(path)) return `This is a document, ${NEVER}`;
    return this.whyNotAsTable(path, bytes, isOurs);
  }

  private isBesideMedia(path: string): boolean {
    if (!isSidecarFile(path) && !isSubtitles(path)) return false;
    const directory = dirname(path);
    const families =
      this.families.get(directory) ?? new Set(readdirSync(directory).filter(isMedia).map(familyOf));
    this.families.set(directory, families);
    return families.has(familyOf(basename(path)));
  }

  private whyNotAsTable(path: string, bytes: Buffer, isOurs = false): string | undefined {
    const { root, catalogue, encoding } = this.setting;
    const { table, tags, fault } = readShared(path, encoding) ?? {};
    if (tags) return `This is a tag list, ${NEVER}`;
    if (!table) {
      if (isOurs) return undefined;
      const isUnread = fault || (tableFormatOf(path) && mayHoldCaptions(bytes));
      return isUnread ? `This table may hold captions that could not be read, ${NEVER}` : undefined;
    }
    const isAllItHas = (file: string) => {
      const entry = catalogue.entries.get(nameIn(root, file) ?? '');
      return entry ? !isCaptioned(entry) : existsSync(file);
    };
    const rows = table.rows.filter(({ caption }) => isCaptioned(caption));
    const needed = rows.filter(({ name }) => isAllItHas(join(dirname(path), name))).length;
    // With no record, it may be an export from another machine or an earlier version.
    const isExport = isOurs ? 2 * needed <= rows.length : needed === 0 && hasExportShape(bytes.toString());
    return isExport ? undefined : `This table holds captions, ${NEVER}`;
  }
}
