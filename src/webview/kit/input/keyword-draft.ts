import type { DraftPlace } from '../../../protocol/drafts';
import type { EditOutcome } from '../../../protocol/page';
import { COMMA, splitKeywords } from '../../../protocol/wording';
import type { PageFolder } from '../host';
import { useDrafts } from './drafts';

/** The edit that typing over a keyword stands for. A photo's keyword may hold a comma, as in "Smith, Jo". */
export function typedOver(from: string, text: string) {
  const [to = from, ...add] = splitKeywords(from).length > 1 ? [text.trim()] : splitKeywords(text);
  return { rename: [{ from, to }], add };
}

/** A box that changes no caption has no outcome to give. */
// biome-ignore lint/suspicious/noConfusingVoidType: with `undefined`, a plain handler would not fit.
export type Submit = (keywords: string[]) => Promise<EditOutcome | undefined> | void;

interface KeywordBox {
  place: DraftPlace;
  initial?: string;
  gathers?: boolean;
  onSubmit?: Submit;
}

/** A keyword that still waits for its completion holds back those typed after it. */
let waiting: Promise<unknown> | undefined;

function inOrder<T>(
  keywords: string[] | Promise<string[]>,
  hand: (list: string[]) => Promise<T>,
): Promise<T> {
  if (!waiting && Array.isArray(keywords)) return hand(keywords);
  const ready = Promise.all([keywords, waiting]);
  waiting = ready;
  return ready.then(([list]) => {
    if (waiting === ready) waiting = undefined;
    return hand(list);
  });
}

/**
 * The text of a keyword box, which lives in the draft store and so stays with its place. Where keywords
 * gather, they are the draft up to its last comma, and the box shows the rest.
 */
export function useKeywordDraft(folder: PageFolder, { place, initial, gathers, onSubmit }: KeywordBox) {
  const drafts = useDrafts(folder, place.files[0]);

  function read() {
    const draft = drafts.at(place);
    const whole = draft?.text ?? initial ?? '';
    if (!gathers) return { draft, gathered: [], text: whole };
    const parts = whole.split(COMMA);
    const text = parts.pop()?.trimStart() ?? '';
    return { draft, gathered: [...new Set(parts.flatMap(splitKeywords))], text };
  }

  const write = (gathered: string[], text: string) =>
    drafts.write(place, { text: [...gathered, text].join(', '), base: initial });

  const submit = async (keywords: string[]) =>
    (keywords.length > 0 && (await onSubmit?.(keywords))) || { taken: true };

  async function gather(keywords: string[]) {
    const { gathered, text } = read();
    write([...gathered, ...keywords], text);
    return { taken: true };
  }

  return {
    ...read(),
    type: (text: string) => write(read().gathered, text),
    remove(keyword: string) {
      const { gathered, text } = read();
      write(
        gathered.filter((other) => other !== keyword),
        text,
      );
    },
    /** Takes the keywords that `typed` stands for out of the box, which is left with `rest`. */
    keep(keywords: string[] | Promise<string[]>, typed: string, rest: string) {
      write(read().gathered, rest || (initial ?? ''));
      if (Array.isArray(keywords) && keywords.length === 0) return;
      void drafts.save(place, { text: typed, base: initial }, () =>
        inOrder(keywords, gathers ? gather : submit),
      );
    },
    /** Makes one change of all that has gathered, and of what is still in the box. */
    submitGathered() {
      if (!gathers || !onSubmit) return;
      void inOrder([], async () => {
        const { draft } = read();
        if (draft) await drafts.commit(draft, () => submit(splitKeywords(draft.text)));
      });
    },
  };
}
