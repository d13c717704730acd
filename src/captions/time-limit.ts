import { createContext, Script } from 'node:vm';

const CALL = new Script('run()');
let sandbox: { run?: () => unknown } | undefined;

/**
 * Runs work that some inputs make very slow, or gives undefined after about this much processor time.
 * Only the clock can stop it, so work that a busy machine starved is started again: it must have no effects.
 */
export function inTime<Result>(milliseconds: number, run: () => Result): Result | undefined {
  sandbox ??= createContext({});
  sandbox.run = run;
  try {
    for (let timeout = Math.ceil(milliseconds); ; timeout *= 4) {
      const before = process.cpuUsage();
      try {
        return CALL.runInContext(sandbox, { timeout });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      }
      const { user, system } = process.cpuUsage(before);
      if ((user + system) / 1000 > milliseconds / 2) return undefined;
    }
  } finally {
    sandbox.run = undefined;
  }
}

/** Ordinary Markdown, the slowest text to parse, takes about a second a megabyte. */
const BASE_SECONDS = 4;
const SECONDS_A_MEGABYTE = 4;

/** For a library's parser that is quadratic on some texts. */
export function parsedInTime<Result extends object>(text: string, parse: () => Result): Result {
  const seconds = Math.round(BASE_SECONDS + (SECONDS_A_MEGABYTE * text.length) / 1e6);
  const result = inTime(1000 * seconds, parse);
  if (!result) throw new Error(`Reading it takes more than the limit of ${seconds} seconds.`);
  return result;
}
