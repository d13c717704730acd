/** Captions from the user's caption server, checked as ours are. */
import { ENDS_IN_STOP, ROLES } from '../../captions/text/grammar';
import { hasLoop, isRefusal, isUnfinished } from '../../captions/text/prose-faults';
import { keysOf, wordsOf } from '../picture/words';
import { type Brief, isAllKnown, saysUnwanted } from './brief';
import { bearsOut, byConfidence, type Desk, serverConfidence, type WrittenCaption } from './checks';
import { cutBefore, sentencesIn, specificsIn } from './clauses';
import { captionInAnswer, promptFor } from './server-prompt';
import type { PictureServer, ServerAnswer } from './writers';

/** One for each request. The first is the server's best answer, and the same each time. */
const TEMPERATURES = [0, 0.7, 0.9];
/** Room for a language that takes more tokens than English, and for a model that thinks first. */
const TOKENS = { perWord: 4, spare: 600 };
/** A caption is ended at the first sentence that takes it past its length by this factor. */
const TOO_LONG = 1.3;
/** A name from the examples stays if the caption fits the picture this much better with it. */
const NAME_GAIN = 0.02;

/** Each finishes "The caption server's answer…". */
const FAULTS = {
  empty: 'was empty',
  refusal: 'was a refusal to describe this picture',
  loop: 'repeated itself',
  unfinished: 'broke off before the end of a sentence',
  unwanted: 'had a word that is dismissed or never suggested',
  copied: "copied another picture's name or lettering",
  elsewhere: 'did not go on from what is typed',
};
type AnswerFault = keyof typeof FAULTS;

/** The answer as a continuation of what was typed. Models repeat all of that, or its last words, or none. */
function following(typed: string, answer: string): string | undefined {
  if (!typed) return answer;
  for (const { start } of [{ start: 0 }, ...wordsOf(typed)]) {
    const end = typed.slice(start);
    if (answer.toLowerCase().startsWith(end.toLowerCase())) return typed + answer.slice(end.length);
  }
  const beginsAfresh = /^\p{Lu}/u.test(answer) || ROLES.get(keysOf(answer)[0]) === 'indefinite';
  if (beginsAfresh && !/[,.!?:;。]\s*$/.test(typed)) return undefined;
  return typed + (/\s$/.test(typed) ? '' : ' ') + answer;
}

/** The sentence up to a name or quotation that it has from the examples, unless the picture bears that out. */
async function withoutCopies(sentence: string, brief: Brief, { fitOf }: Desk): Promise<string | undefined> {
  const { examples, isEnglish } = brief.style;
  const spelling = (text: string) => keysOf(text).join(' ');
  const theirs = examples.flatMap(sentencesIn).flatMap((each) => specificsIn(each, isEnglish));
  const copies = new Set(['', ...theirs.map(({ text }) => spelling(text))]);
  for (const { text, start, end } of specificsIn(sentence, isEnglish)) {
    const key = spelling(text);
    if (!copies.has(key) || (key && (isAllKnown(text, brief) || brief.likely.includes(key)))) continue;
    const [whole, bare] = await Promise.all([
      fitOf(sentence),
      fitOf(sentence.slice(0, start) + sentence.slice(end)),
    ]);
    if (key && whole !== undefined && bare !== undefined && whole >= bare + NAME_GAIN) continue;
    const cut = cutBefore(sentence, start);
    return cut && `${cut}.`;
  }
  return sentence;
}

function withoutLead(text: string, { style: { lead } }: Brief): string {
  return text.toLowerCase().startsWith(lead.toLowerCase()) ? text.slice(lead.length) : text;
}

async function checked(
  answer: ServerAnswer,
  brief: Brief,
  desk: Desk,
): Promise<WrittenCaption | AnswerFault> {
  const { typed, length } = brief;
  const cleaned = withoutLead(captionInAnswer(answer.text), brief);
  if (keysOf(cleaned).length === 0) return answer.finished ? 'empty' : 'unfinished';
  if (isRefusal(cleaned)) return 'refusal';
  const whole = following(typed, cleaned);
  if (whole === undefined) return 'elsewhere';

  const sentences = sentencesIn(whole);
  let [text, first, read] = ['', '', 0];
  let fault: AnswerFault | undefined;
  for (const [at, sentence] of sentences.entries()) {
    const typedPart = typed.slice(read, read + sentence.length);
    read += sentence.length;
    if (typedPart === sentence) {
      text += sentence;
      continue;
    }
    if (first && keysOf(text).length >= length.words / (length.isParagraph ? 1 / TOO_LONG : TOO_LONG)) break;
    const isCutOff = !answer.finished && at === sentences.length - 1 && !ENDS_IN_STOP.test(sentence);
    const own = await withoutCopies(sentence, brief, desk);
    if (hasLoop(sentence)) fault = 'loop';
    else if (isCutOff || isUnfinished(sentence)) fault = 'unfinished';
    else if (!own?.startsWith(typedPart)) fault = 'copied';
    else if (saysUnwanted(own.slice(typedPart.length), brief)) fault = 'unwanted';
    else if (!first || (!text.includes(own.trim()) && (await bearsOut(desk.fitOf, first, own)))) {
      text += own;
      first ||= text;
    }
    // Later sentences lean on the first, and are no caption without it.
    if (!first) break;
  }
  if (!first) return fault ?? 'elsewhere';
  return { text, confidence: serverConfidence(await desk.fitOf(text)) };
}

/** Asks until there are enough captions, or the server repeats itself. With none, `fault` says why. */
export async function captionsByServer(
  server: PictureServer,
  brief: Brief,
  desk: Desk,
): Promise<{ captions: WrittenCaption[]; fault?: string }> {
  const instruction = promptFor(brief);
  const limit = Math.ceil(TOKENS.perWord * brief.length.words + TOKENS.spare);
  const captions: WrittenCaption[] = [];
  const answers = new Set<string>();
  let fault: string | undefined;
  for (const temperature of TEMPERATURES) {
    const onText = (text: string) => {
      const draft =
        captions.length === 0 && following(brief.typed, withoutLead(captionInAnswer(text), brief));
      if (draft) desk.onDraft(draft);
    };
    const answer = await server({ instruction, limit, temperature }, { signal: desk.signal, onText }).catch(
      (error) => {
        // One caption is better than a message that there is no second.
        if (captions.length === 0 || desk.signal?.aborted) throw error;
      },
    );
    if (!answer || answers.has(answer.text)) break;
    answers.add(answer.text);
    const result = await checked(answer, brief, desk);
    if (typeof result === 'string') fault ??= `The caption server's answer ${FAULTS[result]}.`;
    else captions.push(result);
    if (captions.length >= brief.top || result === 'refusal') break;
  }
  return { captions: captions.sort(byConfidence), fault };
}
