/** What went wrong with a caption server, in words that say what to do. */
import { EndlessAnswer } from './connection';

export const NAME_A_MODEL = 'Name one in the setting captionwalk.captionServerModel, or with --server-model.';
const GIVE_A_KEY = 'Run "Set Caption Server Key", or on the command line set CAPTIONWALK_SERVER_KEY.';
const CHECK_ADDRESS = 'Check the address and its port.';
const LONGEST_QUOTATION = 200;

/** Each fault's `message` goes on from "The caption server at HOST". */
export class ServerFault extends Error {
  constructor(
    message: string,
    /** `picture` may not recur with another picture. `busy` and `crash` may pass, so they are tried again. */
    readonly kind: 'unusable' | 'picture' | 'busy' | 'crash' | 'key' | 'model' | 'request',
    /** What the server said, and for how many seconds it asked us to wait. */
    readonly reply: { said?: string; retryAfter?: number } = {},
  ) {
    super(message);
  }
}

export const notCompatible = () =>
  new ServerFault(`does not answer as an OpenAI-compatible server does. ${CHECK_ADDRESS}`, 'unusable');

export const textOnly = (quotation = '') =>
  new ServerFault(
    `has a model that does not see pictures${quotation}. Use a vision model, and with llama.cpp load its mmproj file.`,
    'unusable',
  );

/** The library's error for an HTTP status, or for an error in the stream. */
interface ApiFailure extends NodeJS.ErrnoException {
  status?: number;
  headers?: Headers;
  error?: unknown;
}

const TEXT_ONLY =
  /\b(not|n't|no|only|missing|unsupported)\b[^.]*\b(multi-?modal|vision|mmproj)|(not|n't) support\w* ['"`]?image|image(s|[ _]inputs?|_url)?['"`]? (is |are )?(not |only |un)supported|missing data required for image|unknown variant .image_url|content.{0,20} must be a string|at most 0 image/i;
const NO_MODEL =
  /\bmodel\b.{0,200}(not found|not exist|not loaded)|no models? (is |are )?loaded|(invalid|unknown) model|is pinned to/i;

export function faultOf(error: unknown, key: string | undefined): ServerFault {
  if (error instanceof ServerFault) return error;
  if (error instanceof EndlessAnswer)
    return new ServerFault('wrote without end. Try another model, or update the server.', 'picture');
  if (error instanceof SyntaxError) return notCompatible();
  const failure = error as ApiFailure;
  if (failure.status === undefined && failure.error === undefined) return connectionFault(failure);

  const { status, headers } = failure;
  const said = wordsOf(failure, key);
  const quotation = said && ` (“${said.slice(0, LONGEST_QUOTATION)}”)`;
  const reply = { said, retryAfter: secondsOf(headers?.get('retry-after')) };
  if (status && status < 400)
    return new ServerFault('redirects elsewhere, which is not followed. Give its final address.', 'unusable');
  if (status === 401 || status === 403)
    return new ServerFault(`${key ? 'refused the key' : 'needs a key'}${quotation}. ${GIVE_A_KEY}`, 'key');
  if (status === 429)
    return new ServerFault(`is limiting requests${quotation}. Try again later.`, 'busy', reply);
  if (TEXT_ONLY.test(said)) return textOnly(quotation);
  if (NO_MODEL.test(said)) return new ServerFault(`cannot use the model${quotation}.`, 'model');
  if (status === 404 || status === 405 || status === 501) return notCompatible();
  if (status === 408 || status === 502 || status === 503 || status === 504)
    return new ServerFault(`is not ready${quotation}. Try again later.`, 'busy', reply);
  if (!status || status >= 500)
    return new ServerFault(`failed${quotation}. Look at its log.`, 'crash', reply);
  const kind = [400, 413, 422].includes(status) ? 'request' : 'unusable';
  return new ServerFault(
    `refused the request with HTTP ${status}${quotation}. Look at its log.`,
    kind,
    reply,
  );
}

function connectionFault(failure: ApiFailure): ServerFault {
  let root = failure;
  while (root.cause instanceof Error) root = root.cause;
  const code = root.code ?? root.message;
  if (['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'].includes(code))
    return new ServerFault('broke off the connection. Look at its log: it may be out of memory.', 'crash');
  if (root.name === 'HTTPParserError') return notCompatible();
  let remedy = `Start it, or check the address and its port.`;
  if (/CERT|SIGNATURE/.test(code)) remedy = 'Name the file of its certificate in NODE_EXTRA_CA_CERTS.';
  else if (/SSL|EPROTO/.test(code)) remedy = 'It may want http:// in place of https://.';
  return new ServerFault(`cannot be reached (${code}). ${remedy}`, 'unusable');
}

/** One line of plain text. A server may echo the key and the picture, and a gateway answers with a whole page. */
function wordsOf({ error, message }: ApiFailure, key: string | undefined): string {
  const said = typeof error === 'string' ? error : message.replace(/^\d{3} (status code \(no body\))?/, '');
  if (/^\s*</.test(said)) return '';
  return (key ? said.replaceAll(key, '…').replaceAll(JSON.stringify(key).slice(1, -1), '…') : said)
    .replace(/base64,[\w+/=]+/g, '…')
    .slice(0, 10 * LONGEST_QUOTATION)
    .replace(/[\s\p{C}]+/gu, ' ')
    .trim();
}

/** `Retry-After` is a number of seconds or a date. */
function secondsOf(retryAfter: string | null | undefined): number | undefined {
  if (!retryAfter) return undefined;
  const seconds = /^[\d.]+$/.test(retryAfter) ? +retryAfter : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(seconds, 0);
}
