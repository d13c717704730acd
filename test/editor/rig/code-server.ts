/** One code-server for a whole run: VS Code's real workbench and extension host, served on the loopback. */
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { descendants, startGroup } from './processes';

export interface Server {
  url: string;
  pid: number;
  userData: string;
}

const PREFIX = process.env.CODE_SERVER ?? join(homedir(), '.cache/captionwalk-ci/code-server');
const NODE = join(PREFIX, 'bin/node');
const ENTRY = join(PREFIX, 'share/code-server/out/node/entry.js');
const START_LIMIT_MS = 120_000;

const SERVE = [
  '--auth=none',
  '--bind-addr=127.0.0.1:0',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-workspace-trust',
  '--disable-getting-started-override',
  '--disable-proxy',
];

export function hasCodeServer(): boolean {
  if (existsSync(ENTRY)) return true;
  if (process.env.CODE_SERVER) throw new Error(`CODE_SERVER is set, but there is no ${ENTRY}.`);
  return false;
}

/** Installs the VSIX and serves an editor, keeping all its state in `directory`. */
export async function startServer(directory: string, vsix: string): Promise<Server> {
  const userData = join(directory, 'user-data');
  const args = [
    ENTRY,
    `--config=${join(directory, 'code-server.yaml')}`,
    `--user-data-dir=${userData}`,
    `--extensions-dir=${join(directory, 'extensions')}`,
  ];
  const env = {
    ...process.env,
    EXTENSIONS_GALLERY: '{}',
    XDG_DATA_HOME: join(directory, 'data'),
    // In an editor's terminal, this would hand the command line to that editor.
    VSCODE_IPC_HOOK_CLI: undefined,
  };
  execFileSync(NODE, [...args, '--install-extension', vsix], { env, stdio: 'pipe' });

  const child = startGroup(NODE, [...args, ...SERVE], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  return new Promise((resolve, reject) => {
    let output = '';
    const fail = () => reject(new Error(`code-server did not start:\n${output}`));
    const read = (chunk: Buffer) => {
      output += chunk;
      const url = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(output)?.[1];
      if (url && child.pid) resolve({ url, pid: child.pid, userData });
    };
    child.stdout?.on('data', read);
    child.stderr?.on('data', read);
    child.on('exit', fail);
    setTimeout(fail, START_LIMIT_MS).unref();
  });
}

/** The process ids of the server's extension hosts: one for each open window. */
export function extensionHosts(server: Server): number[] {
  return descendants(server.pid)
    .filter(({ command }) => command.includes('--type=extensionHost'))
    .map(({ pid }) => pid);
}
