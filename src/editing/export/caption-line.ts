import { type Caption, parseCaption } from '../../captions/index';

const ENDS_SENTENCE = /\p{Sentence_Terminal}["'”’)]*$/u;

export const oneLine = (text: string) => text.replace(/\s*[\r\n\u2028\u2029]\s*/g, ' ').trim();
const lettersOf = (texts: string[]) => texts.join('').replace(/[^\p{L}\p{N}]/gu, '');

/** The plainest comes first. A full stop settles what is a sentence, and a closing comma what is a list. */
function layoutsOf({ keywords, sentences }: Caption): string[] {
  const list = keywords.join(', ');
  const open = sentences.map(oneLine);
  const closed = open.map((sentence) => (ENDS_SENTENCE.test(sentence) ? sentence : `${sentence}.`));
  const prose = [...closed.slice(0, -1), ...open.slice(-1)].join(' ');
  const stopped = closed.join(' ');
  if (list === '') return [prose, stopped];
  if (prose === '') return [list, `${list},`];
  const plain = prose === stopped ? `${prose} ${list}` : `${prose}, ${list}`;
  return [plain, `${stopped} ${list}`, `${stopped} ${list},`, `${list}, ${stopped}`];
}

/** The caption on one line, as trainers read it. Undefined if no such line reads back as the caption. */
export function captionLine(caption: Caption): string | undefined {
  const list = caption.keywords.join('\n');
  const letters = lettersOf(caption.sentences);
  let nearest: string | undefined;
  for (const line of layoutsOf(caption)) {
    const read = /[\r\n]/.test(line) ? undefined : parseCaption(line);
    if (!read) continue;
    const readList = read.keywords.join('\n');
    if (readList === list && lettersOf(read.sentences) === letters) return line;
    // A description as short as "Sunset" can only read as one more keyword.
    if (letters !== '' && `\n${readList}`.endsWith(`\n${list}`)) nearest ??= line;
  }
  return nearest;
}
