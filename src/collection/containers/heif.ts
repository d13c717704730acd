import { type Contents, nameAt, type ReadBytes } from './bytes';

/** The boxes of ISO 14496-12 between two places, each with the place of its body. */
function* boxesIn(read: ReadBytes, start: number, limit: number) {
  for (let at = start; at + 8 <= limit; ) {
    const head = read(at, 16);
    const isLong = head.readUInt32BE(0) === 1;
    const end = at + (isLong ? Number(head.readBigUInt64BE(8)) : head.readUInt32BE(0));
    if (end < at + 8) return;
    yield { type: nameAt(read, at + 4), start: at + (isLong ? 16 : 8), end };
    at = end;
  }
}

type Box = { type: string; start: number; end: number };

function boxOf(read: ReadBytes, type: string, start: number, end: number): Box | undefined {
  for (const box of boxesIn(read, start, end)) if (box.type === type) return box;
  return undefined;
}

/** Reads a box's numbers in turn, after its version and flags. */
function numbersOf(read: ReadBytes, { start, end }: Box) {
  const bytes = read(start, end - start);
  let at = 4;
  const next = (size: number): number => {
    at += size;
    return size === 8 ? Number(bytes.readBigUInt64BE(at - 8)) : size && bytes.readUIntBE(at - size, size);
  };
  return { version: bytes.readUInt8(0), flags: bytes.readUInt8(3), next };
}

/** Tiles, thumbnails and depth maps have sizes too, so only the primary item's properties count. */
function readShape(read: ReadBytes, primaryBox: Box, { start, end }: Box, contents: Contents): void {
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

function xmpItems(read: ReadBytes, infos: Box): Set<number> {
  const first = infos.start + (numbersOf(read, infos).version === 0 ? 6 : 8);
  const ids = new Set<number>();
  for (const info of boxesIn(read, first, infos.end)) {
    if (!read(info.start, info.end - info.start).includes('application/rdf+xml')) continue;
    const { version, next } = numbersOf(read, info);
    ids.add(next(version < 3 ? 2 : 4));
  }
  return ids;
}

function readItems(read: ReadBytes, ids: Set<number>, locations: Box, inlineData: Box | undefined): Buffer[] {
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
export function readHeif(read: ReadBytes, contents: Contents, fileBytes: () => number): void {
  const meta = boxOf(read, 'meta', 0, fileBytes());
  if (!meta) return;
  const [primary, properties, infos, locations, inlineData] = ['pitm', 'iprp', 'iinf', 'iloc', 'idat'].map(
    (type) => boxOf(read, type, meta.start + 4, meta.end),
  );
  if (primary && properties) readShape(read, primary, properties, contents);
  if (infos && locations) contents.xmp = readItems(read, xmpItems(read, infos), locations, inlineData);
}
