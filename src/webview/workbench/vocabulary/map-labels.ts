/** Past this many, a label is too wide whatever its script. */
const mostLetters = 60;
const letters = new Intl.Segmenter();
const pen = document.createElement('canvas').getContext('2d');

/** A term cut to `room` pixels between whole letters. It is measured in bold, as the map's middle is drawn. */
export function fitLabel(term: string, room: number): { label: string; width: number } {
  if (!pen) return { label: term, width: room };
  pen.font = `600 12px ${getComputedStyle(document.body).fontFamily}`;
  const kept = Array.from(letters.segment(term), ({ segment }) => segment).slice(0, mostLetters);
  let label = term;
  while (pen.measureText(label).width > room && kept.pop()) label = `${kept.join('').trimEnd()}…`;
  return { label, width: pen.measureText(label).width };
}
