import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Runs a script of `peers/` with the Python that `PYTHON` names, and returns the JSON that it prints. */
export function runPeer<Answer>(script: string, input: string | Buffer, env: NodeJS.ProcessEnv = {}): Answer {
  const output = execFileSync(process.env.PYTHON ?? 'python3', [join(__dirname, 'peers', script)], {
    input,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(output);
}
