/** A photo archive of RAW files with XMP sidecars. The sensor data is a hole, which takes no room on the disk. */

import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { rawFile } from '../../test/fixtures/raw-files';

interface ArchiveShape {
  preview: Buffer;
  sensorBytes: number;
  /** How many different files there are. The rest are copies, which are quick to index. */
  different: number;
}

const FILES_A_DAY = 50;
const DAYS_A_YEAR = 40;

export const sidecarOf = (file: string) => file.replace(/nef$/, 'xmp');

export const xmpWith = (keywords: string[]) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:subject><rdf:Bag>
${keywords.map((keyword) => `<rdf:li>${keyword}</rdf:li>`).join('\n')}
</rdf:Bag></dc:subject></rdf:Description></rdf:RDF></x:xmpmeta>\n`;

/** Noise, which compresses about as badly as a photograph. */
export const previewOf = (width: number, height: number) =>
  sharp({
    create: { width, height, channels: 3, background: 'grey', noise: { type: 'gaussian', sigma: 12 } },
  })
    .jpeg()
    .toBuffer();

/** Gives the RAW files' names. */
export function layOutArchive(
  folder: string,
  count: number,
  { preview, sensorBytes, different }: ArchiveShape,
): string[] {
  return Array.from({ length: count }, (_, index) => {
    const day = Math.floor(index / FILES_A_DAY);
    const file = `${2000 + Math.floor(day / DAYS_A_YEAR)}/day ${day}/DSC_${index}.nef`;
    const head = rawFile({ previews: [preview], sensorBytes, note: `shot ${index % different}` });
    const path = join(folder, file);
    if (index % FILES_A_DAY === 0) mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, head);
    truncateSync(path, head.length + sensorBytes);
    writeFileSync(
      sidecarOf(path),
      xmpWith([7, 11, 13, 101, 499].map((kinds) => `k${kinds}n${index % kinds}`)),
    );
    return file;
  });
}
