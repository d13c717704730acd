/** A caption server's address, from what a user types or pastes. */
import { isIPv4 } from 'node:net';

export interface ServerAddress {
  /** What `/models` and `/chat/completions` are added to. */
  base: string;
  /** The scheme, host and port, for which a key and the user's consent hold. */
  origin: string;
  /** The host and port, as messages name the server. */
  host: string;
  /** Whether it is this computer. */
  isLoopback: boolean;
}

/** Servers print the address that they listen on, and Windows cannot connect to "any address". */
const ANY_ADDRESS: Record<string, string | undefined> = { '0.0.0.0': '127.0.0.1', '[::]': '[::1]' };
const OLLAMA_PORT = '11434';

/** Its messages never quote the address, which may hold a password. */
export function parseAddress(typed: string): ServerAddress {
  const text = typed.trim().replace(/^(["'])(.*)\1$/, '$2');
  const hasScheme = /^[a-z][a-z\d+.-]*:\/\//i.test(text);
  const whole = hasScheme ? text : `http://${text}`;
  // A URL's parser takes a lone port for an IP address, and a mistyped scheme for a host.
  const isSlip = /^(https?:\/\/)?(\d+(\/|$)|\/)|^https?(?![\w.-]|:\/\/)|\s/i.test(text);
  let url = !isSlip && URL.canParse(whole) ? new URL(whole) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol))
    throw new Error("The caption server's address must be like http://localhost:11434.");
  if (url.username || url.password || url.search)
    throw new Error(
      'The caption server\'s address cannot hold a password or a "?". Its key is given apart from it.',
    );
  url.hostname = ANY_ADDRESS[url.hostname] ?? url.hostname;
  if (!hasScheme && isPublicSite(url) && !/^[^/]*:80\b/.test(text)) url = new URL(`https://${text}`);
  const { origin, host, hostname } = url;
  return { base: origin + apiPathOf(url), origin, host, isLoopback: isLoopback(hostname) };
}

/** A URL has each IP address in one spelling. No other name is trusted, since DNS may send it anywhere. */
function isLoopback(hostname: string): boolean {
  if (isIPv4(hostname)) return hostname.startsWith('127.');
  return hostname === 'localhost' || /^\[::(1|ffff:7f[\da-f]{2}:[\da-f]+)]$/.test(hostname);
}

/** Whether it is likely to want HTTPS. A server on one's own network has a port, a number or a local name. */
function isPublicSite({ hostname, port }: URL): boolean {
  if (port) return port === '443';
  return !isIPv4(hostname) && hostname.includes('.') && !/\.(local|lan|internal)$/.test(hostname);
}

function apiPathOf({ pathname, port }: URL): string {
  const path = pathname.replace(/\/+$/, '');
  if (path.endsWith('/chat/completions')) return path.slice(0, -'/chat/completions'.length);
  const ollamaPath = port === OLLAMA_PORT ? /\/api(\/\w+)?$/ : /\/api\/(generate|chat|tags)$/;
  const base = path.replace(/\/(models|completions|responses)$/, '').replace(ollamaPath, '');
  return /\/v\d+\w*(\/|$)/.test(base) ? base : `${base}/v1`;
}
