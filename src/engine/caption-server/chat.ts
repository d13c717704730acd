/** One request for a caption, and its answer as it streams in. */
import type { OpenAI } from 'openai';
import type { ServerAnswer, ServerRequest } from '../../compose/writing/writers';
import { EndlessAnswer } from './connection';
import { notCompatible } from './faults';

/** A token is about four characters, so an answer with this many for each has ignored its limit. */
const MOST_CHARACTERS_PER_TOKEN = 24;
const SPARE_CHARACTERS = 4000;
const THINKING_TOKENS = 4096;

/** How a server or its model has turned out to differ from most. */
export interface ServerQuirks {
  /** It takes one picture in a request, so a clip sends its middle frame. */
  onePicture?: boolean;
  /** It thinks before it answers, and its thoughts count against the limit. */
  thinks?: boolean;
  refusesUsage?: boolean;
  refusesTemperature?: boolean;
  wantsCompletionTokens?: boolean;
}

export interface ChatRequest extends ServerRequest {
  model: string;
  /** `data:` URLs. */
  pictures: string[];
  quirks: ServerQuirks;
}

export interface ChatAnswer extends ServerAnswer {
  hasThought: boolean;
  /** How long the request was to the model, if the server says. */
  promptTokens?: number;
}

/** The quirk that a refusal tells of. */
export function quirkIn(refusal: string): keyof ServerQuirks | undefined {
  if (/stream_options/.test(refusal)) return 'refusesUsage';
  if (/max_completion_tokens/.test(refusal)) return 'wantsCompletionTokens';
  if (/temperature/.test(refusal)) return 'refusesTemperature';
  if (/\b(one|1|single|at most \d+|too many|multiple) image|context (length|size|window)/i.test(refusal))
    return 'onePicture';
  return undefined;
}

type MessagePart = { content?: unknown; reasoning?: unknown; reasoning_content?: unknown };
type ChatEvent = {
  choices?: { delta?: MessagePart; message?: MessagePart; finish_reason?: string | null }[];
  usage?: { prompt_tokens?: number } | null;
};

/** `onText` gets the answer so far whenever the model has written or thought more. */
export async function chat(
  client: OpenAI,
  { model, instruction, pictures, temperature, limit, quirks }: ChatRequest,
  signal: AbortSignal,
  onText: (text: string) => void,
): Promise<ChatAnswer> {
  const tokens = limit + (quirks.thinks ? THINKING_TOKENS : 0);
  const sent = quirks.onePicture && pictures.length > 1 ? [pictures[pictures.length >> 1]] : pictures;
  const content: OpenAI.ChatCompletionContentPart[] = [
    ...sent.map((url) => ({ type: 'image_url' as const, image_url: { url } })),
    {
      type: 'text',
      text: sent.length > 1 ? `These are frames of one video, in order. ${instruction}` : instruction,
    },
  ];
  const { data, response } = await client.chat.completions
    .create(
      {
        model,
        messages: [{ role: 'user', content }],
        stream: true,
        ...(quirks.wantsCompletionTokens ? { max_completion_tokens: tokens } : { max_tokens: tokens }),
        ...(!quirks.refusesTemperature && { temperature }),
        ...(!quirks.refusesUsage && { stream_options: { include_usage: true } }),
      },
      { signal },
    )
    .withResponse();
  // Some servers answer all at once, whatever they are asked.
  const isWhole = /^application\/json/.test(response.headers.get('content-type') ?? '');
  const events = (isWhole ? [await response.json()] : data) as AsyncIterable<ChatEvent | null>;

  const answer: ChatAnswer = { text: '', finished: true, hasThought: false };
  let [written, length, isChat] = ['', 0, false];
  for await (const event of events) {
    answer.promptTokens = event?.usage?.prompt_tokens ?? answer.promptTokens;
    const choice = event?.choices?.[0];
    if (!choice) continue;
    isChat = true;
    if (choice.finish_reason === 'length' || choice.finish_reason === 'content_filter')
      answer.finished = false;
    const part = choice.delta ?? choice.message;
    const [more, thought] = [textOf(part?.content), textOf(part?.reasoning_content ?? part?.reasoning)];
    if (!more && !thought) continue;
    written += more;
    length += more.length + thought.length;
    if (length > MOST_CHARACTERS_PER_TOKEN * tokens + SPARE_CHARACTERS) throw new EndlessAnswer();
    answer.text = withoutThoughts(written);
    answer.hasThought ||= thought !== '' || written.includes('<think>');
    onText(answer.text);
  }
  // The library ends an aborted stream as if it were whole.
  signal.throwIfAborted();
  if (!isChat) throw notCompatible();
  return answer;
}

function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map((part) => textOf(part?.text)).join('');
  return typeof content === 'string' ? content : '';
}

/** Where a chat template opens the thoughts itself, only their end is in the answer. */
function withoutThoughts(written: string): string {
  const answer = written.split('</think>').at(-1) ?? '';
  return answer.split('<think>')[0].trim();
}
