/** In capitals, any maker's name counts. "My first digital camera" is a person's. */
const BRAND =
  /^(?:[A-Z][A-Z&.-]+ ){0,2}(?:DIGITAL (?:STILL |GAME |VIDEO )?CAMERA|Digital (?:Still )?Camera)$/;

/** Phones note the shooting mode, or several run together, as in `oznorCOBR`. */
const MODE =
  /^(?:_?cuva|smart|burst|(?:oz|r|s)?(?:hdr(?:pl)?|sdr|nor|edf|bsh|btf|btr|bty|cof|dav|fbt|mde|mdn|ptr|ptf|qrf|rbt|rpt|vivi){1,2}(?:[A-Z]{2}){0,3}(?:_\w+)?)$/;

const PHRASES = [
  '(?:(?:OLYMPUS|(?:KONICA )?MINOLTA|SAMSUNG|SANYO|KODAK|GE) )?DIGITAL (?:STILL )?CAMERA',
  '(?:SONY|MINOLTA) DSC',
  'SAMSUNG(?: CSC| CAMERA PICTURES| DIGIMAX \\w+)?',
  '<(?:Digimax|Samsung|KENOX|VLUU) [^>]*>',
  'My beautiful picture',
  'HELLOMOTO',
  'Exif_JPEG_\\w+',
  'Autosave-File vom d-lab.*',
  'LEAD Technologies Inc\\. V[\\d.]+',
  '(?:[A-Z]:)?[\\\\/]?DCIM[\\\\/]\\d{3}\\w+(?:[\\\\/][\\w.]*)?',
  '(?:Created with|Processed with) (?:GIMP|The GIMP|VSCO(?:cam)?(?: with .* preset)?)',
  'Maker:.*,Date:.*,Ver:.*',
  'binary comment',
  'default',
];
const PHRASE = new RegExp(`^(?:${PHRASES.join('|')})$`, 'i');

/** Whether a camera, a scanner or an editor wrote this where its owner wrote nothing. */
export const isCameraDescription = (text: string) => BRAND.test(text) || MODE.test(text) || PHRASE.test(text);
