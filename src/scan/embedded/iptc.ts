/** Photoshop's resource 1028. Its name, its length and the datasets follow. */
const IPTC_RESOURCE = Buffer.from('8BIM\x04\x04', 'latin1');
const MARKER = 0x1c;
/** Record and dataset, as one number. */
const [CHARACTER_SET, KEYWORDS, CAPTION] = [0x15a, 0x219, 0x278];
/** The datasets of record 2 that hold text. */
const [FIRST_TEXT, LAST_TEXT] = [0x203, 0x2c7];
const UTF_8_MARK = Buffer.from('\x1b%G');

/** The texts of an IPTC block, as stored. */
export interface Iptc {
  keywords: Buffer[];
  captions: Buffer[];
  /** The city, the author and the like, which share the block's encoding. */
  others: Buffer[];
  saysUtf8: boolean;
}

function datasetsOf(block: Buffer): Buffer {
  if (block[0] === MARKER) return block;
  // A resource's name is a counted string, padded to an even length.
  const resource = block.indexOf(IPTC_RESOURCE);
  if (resource < 0) return Buffer.alloc(0);
  const length = resource + 6 + ((block.readUInt8(resource + 6) + 2) & ~1);
  return block.subarray(length + 4, length + 4 + block.readUInt32BE(length));
}

/** Reads datasets that are bare or inside Photoshop's resources. Undefined if there are none. */
export function readIptc(block: Buffer): Iptc | undefined {
  const datasets = datasetsOf(block);
  const iptc: Iptc = { keywords: [], captions: [], others: [], saysUtf8: false };
  for (let at = 0; datasets[at] === MARKER && at + 5 <= datasets.length; ) {
    const [id, size] = [datasets.readUInt16BE(at + 1), datasets.readUInt16BE(at + 3)];
    // With its top bit set, the size is that of the number which gives the length.
    const start = at + 5 + (size & 0x8000 ? size & 0x7fff : 0);
    at = start + (size & 0x8000 ? datasets.readUIntBE(at + 5, size & 0x7fff) : size);
    const bytes = datasets.subarray(start, at);
    if (id === CHARACTER_SET) iptc.saysUtf8 = bytes.equals(UTF_8_MARK);
    else if (id === KEYWORDS) iptc.keywords.push(bytes);
    else if (id === CAPTION) iptc.captions.push(bytes);
    else if (id >= FIRST_TEXT && id <= LAST_TEXT) iptc.others.push(bytes);
  }
  return datasets.length > 0 ? iptc : undefined;
}
