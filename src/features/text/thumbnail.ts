const SIDE = 256;
const MARGIN = 16;
const TITLE = { size: 20, columns: 19, lines: 3, weight: 'bold' };
const BODY = { size: 13, columns: 32, lines: 12, weight: 'normal' };

const escaped = (text: string) => text.replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);

function wrapped(text: string, { columns, lines }: typeof BODY): string[] {
  const flat = text.slice(0, 4 * columns * lines).replace(/[\s\p{C}]+/gu, ' ');
  // A character of Chinese, Japanese or Korean is twice as wide.
  const width = /[\u3000-\ud7a3]/.test(flat) ? Math.floor(columns / 2) : columns;
  const line = new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{1,${width}}`, 'gu');
  return flat.match(line)?.slice(0, lines) ?? [];
}

/**
 * A sheet with a document's first line as its title, and the lines that follow. It stays an SVG, since sharp's
 * WebAssembly build has no fonts to draw it with.
 */
export function drawPage(prose: string, size: number): Uint8Array {
  const [title] = prose.split('\n', 1);
  const rows = [
    ...wrapped(title, TITLE).map((text) => ({ text, font: TITLE })),
    ...wrapped(prose.slice(title.length), BODY).map((text) => ({ text, font: BODY })),
  ];
  let y = MARGIN / 2;
  const lines = rows.map(({ text, font }) => {
    y += 1.35 * font.size;
    const style = `font-size="${font.size}" font-weight="${font.weight}"`;
    return y > SIDE - MARGIN / 2 ? '' : `<text x="${MARGIN}" y="${y}" ${style}>${escaped(text)}</text>`;
  });
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="${size}" viewBox="0 0 ${SIDE} ${SIDE}">` +
    `<rect width="${SIDE}" height="${SIDE}" fill="#fbfaf7"/>` +
    `<g font-family="sans-serif" fill="#222">${lines.join('')}</g></svg>`;
  return Buffer.from(svg);
}
