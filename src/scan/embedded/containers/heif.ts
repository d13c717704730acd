import { boxesIn, boxOf, type IsoBox } from './boxes';
import { bytesIn, type Contents, type ReadBytes } from './bytes';
import { readExif } from './tiff';

/** Reads a box's numbers in turn, after its version and flags. */
function numbersOf(read: ReadBytes, { start, end }: IsoBox) {
  const bytes = read(start, end - start);
  let at = 4;
  const next = (size: number): number => {
    at += size;
    return size === 8 ? Number(bytes.readBigUInt64BE(at - 8)) : size && bytes.readUIntBE(at - size, size);
  };
  return { version: bytes.readUInt8(0), flags: bytes.readUInt8(3), next };
}

/** Tiles, thumbnails and depth maps have sizes too, so only the primary item's properties count. */
function readShape(read: ReadBytes, primaryBox: IsoBox, { start, end }: IsoBox, contents: Contents): void {
  const [list, links] = [boxOf(read, 'ipco', start, end), boxOf(read, 'ipma', start, end)];
  if (!list || !links) return;
  const primary = numbersOf(read, primaryBox);
  const primaryId = primary.next(primary.version === 0 ? 2 : 4);
  const properties = [...boxesIn(read, list.start, list.end)];
  const { version, flags, next } = numbersOf(read, links);
  for (let items = next(4); items > 0; items--) {
    const id = next(version === 0 ? 2 : 4);
    for (let count = next(1); count > 0; count--) {
      const property = properties[(flags & 1 ? next(2) & 0x7fff : next(1) & 0x7f) - 1];
      if (id !== primaryId || !property) continue;
      const body = read(property.start, 16);
      if (property.type === 'ispe') contents.size = [body.readUInt32BE(4), body.readUInt32BE(8)];
      if (property.type === 'irot') contents.isTurned = body.readUInt8(0) % 2 === 1;
      if (property.type === 'clap') {
        const side = (at: number) => Math.round(body.readUInt32BE(at) / body.readUInt32BE(at + 4));
        contents.size = [side(0), side(8)];
      }
    }
  }
}

function itemsOfType(read: ReadBytes, infos: IsoBox, type: string): Set<number> {
  const first = infos.start + (numbersOf(read, infos).version === 0 ? 6 : 8);
  const ids = new Set<number>();
  for (const info of boxesIn(read, first, infos.end)) {
    if (!read(info.start, info.end - info.start).includes(type)) continue;
    const { version, next } = numbersOf(read, info);
    ids.add(next(version < 3 ? 2 : 4));
  }
  return ids;
}

function readItems(
  read: ReadBytes,
  ids: Set<number>,
  locations: IsoBox,
  inlineData: IsoBox | undefined,
): Buffer[] {
  const { version, next } = numbersOf(read, locations);
  const sizes = next(2);
  const [offsetBytes, lengthBytes, baseBytes] = [sizes >> 12, (sizes >> 8) & 15, (sizes >> 4) & 15];
  const idBytes = version < 2 ? 2 : 4;
  const items: Buffer[] = [];
  for (let count = next(idBytes); count > 0 && items.length < ids.size && lengthBytes > 0; count--) {
    const isWanted = ids.has(next(idBytes));
    const isInline = version > 0 && (next(2) & 15) === 1;
    next(2);
    const base = next(baseBytes) + (isInline ? (inlineData?.start ?? 0) : 0);
    const extents = Array.from({ length: next(2) }, () => {
      if (version > 0) next(sizes & 15);
      return [base + next(offsetBytes), next(lengthBytes)] as const;
    });
    if (isWanted) items.push(Buffer.concat(extents.map((extent) => read(...extent))));
  }
  return items;
}

/** HEIC and AVIF. */
export function readHeif(read: ReadBytes, meta: IsoBox, contents: Contents): void {
  const [primary, properties, infos, locations, inlineData] = ['pitm', 'iprp', 'iinf', 'iloc', 'idat'].map(
    (type) => boxOf(read, type, meta.start + 4, meta.end),
  );
  if (primary && properties) readShape(read, primary, properties, contents);
  if (!infos || !locations) return;
  const items = (type: string) => readItems(read, itemsOfType(read, infos, type), locations, inlineData);
  contents.xmp.push(...items('application/rdf+xml'));
  // The block follows its own offset. Its orientation does not count in these files.
  for (const exif of items('\0Exif')) readExif(bytesIn(exif), 4 + exif.readUInt32BE(0), contents);
}
