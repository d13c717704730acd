/** Tells whether a picture's alt text is missing, or only stands in for one. */

import { PICTURE_EXTENSIONS } from '../../protocol/file-kinds';
import type { AltFault } from '../../protocol/sentences';
import type { PlacedFigure } from './slot';

const anyOf = (words: string) =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join('|')})`;

/** What any picture could be called, in the languages in which editors insert it. */
const GENERIC =
  anyOf(`images?, img, pic, picture, photo, photograph, graphic, fig, figure, illustration, diagram,
  chart, drawing, logo, icon, banner, thumbnail, screen ?(?:shot|cap(?:ture)?|grab), clean ?shot, capture, snipaste,
  gif, png, jpe?g, svg, alt(?:ernat(?:iv)?e)?(?: ?(?:text|tag))?, text, title, caption, description, placeholder,
  untitled, unnamed, spacer, blank, empty, none, null, undefined, n a, xxx+, dsc[fn]?, pxl, bild, abb(?:ildung)?,
  bildschirmfoto, foto, imagen, imagem, immagine, figura, afbeelding, capture d écran, captura de pantalla,
  изображение, картинка, рисунок, снимок экрана, 图片?, 圖片?, 截图, 截屏, 画像, スクリーンショット, 이미지, 스크린샷`);
const FILLER =
  anyOf(`an?, the, my, your, some, add, enter, insert, pasted, whatsapp, featured, cover, hero, header,
  sample, test, optional, no, goes, here, of, for, at, from, on, um, à, copy, [ap] ?m, \\d+[a-z]?`);
/** Such as "Image 3", "enter image description here" and "Screenshot 2024-05-01 at 9.41.07 AM". */
const ONLY_GENERIC = new RegExp(`^(?:${FILLER} ){0,4}${GENERIC}(?: (?:${GENERIC}|${FILLER})){0,14}$`, 'u');
const REMINDER = /^\W*(?:TODO|FIXME|TBD)\b|^\W*(?:to-?do|fixme|tbd)\s*(?:\W*$|:)|^[Ll]orem ipsum/;
const REMINDER_ALONE = /^(?:to ?do|fix ?me|tbd)$/;
/** What Microsoft Office and CSDN's editor leave. */
const INSERTED = /description automatically generated|AI-generated content may be incorrect|插入图片描述/i;
const ADDRESS = /^(?:https?:\/\/\S+\/\S+|data:|[a-z]:\\)/i;
const IDENTIFIER = /^(?=.*\d)[\da-f_-]{8,}$/i;

const extensionOf = (name: string) => /\.\w+$/.exec(name)?.[0].toLowerCase() ?? '';
const lettersOf = (text: string) => text.replace(/%20|[^\p{L}\p{N}]/gu, '').toLowerCase();

const fileNameOf = (image: string) => image.replace(/[?#].*/, '').replace(/.*[/\\]/, '');

/** Whether a text is the picture's file name without its extension, give or take the punctuation. */
export const isStemOf = (image: string, text: string) =>
  lettersOf(text) === lettersOf(fileNameOf(image).replace(/\.\w{3,4}$/, ''));

/** A stem that reads as words may describe its picture well, as "Red fox" does `red-fox.jpg`. */
function isFileName(text: string, image: string): boolean {
  const isOneWord = !text.includes(' ');
  if (PICTURE_EXTENSIONS.has(extensionOf(text)))
    return isOneWord || lettersOf(text) === lettersOf(fileNameOf(image)) || /\d\.\w+$/.test(text);
  return isOneWord && isStemOf(image, text) && /_|\d{3}|-.*-|^\d+$/.test(text);
}

export function isPlaceholder(text: string, image: string): boolean {
  const words = text
    .toLowerCase()
    .replace(/(?<=\p{L})(?=\d)/gu, ' ')
    .replace(/[^\p{L}\p{M}\p{N}\p{So}\p{Sm}]+|\|/gu, ' ')
    .trim();
  return (
    words === '' ||
    ONLY_GENERIC.test(words) ||
    REMINDER_ALONE.test(words) ||
    [REMINDER, INSERTED, ADDRESS, IDENTIFIER].some((pattern) => pattern.test(text)) ||
    isFileName(text, image)
  );
}

/**
 * Markdown's `![](…)` is rendered as decorative, but is nearly always an oversight. It passes only in a link that
 * has a name, where the picture is an icon.
 */
export function altFaultOf({ image, alt, isExempt, isMarkdown, link }: PlacedFigure): AltFault | undefined {
  if (isExempt) return undefined;
  if (alt) return isPlaceholder(alt, image) ? 'placeholder' : undefined;
  if (link && !link.hasName) return 'unnamed link';
  return alt === '' || (isMarkdown && link) ? undefined : 'missing';
}
