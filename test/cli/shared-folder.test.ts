import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { sandbox } from './run-cli';

const [ME, COLLEAGUE, TEAM, OUTSIDER] = [61001, 61002, 61100, 61003];
const CLI = resolve('dist/cli.js');
const ACCESS_LIST = 'system.posix_acl_access';
const NO_ID = 0xffffffff;
const { root, makeFolder } = sandbox();

function asMe(...args: string[]) {
  const program = `process.setgroups([${TEAM}]); process.setgid(${ME}); process.setuid(${ME});
    process.exitCode = child_process.spawnSync(process.execPath, process.argv.slice(1), { stdio: 'inherit' }).status ?? 1`;
  return spawnSync(process.execPath, ['-e', program, ...args], { cwd: root, encoding: 'utf8' });
}

/** Linux's form of an access list, with rights for one further user. */
function accessList(user: number, rights: number, groupRights: number) {
  const entries = [
    [1, 6, NO_ID],
    [2, rights, user],
    [4, groupRights, NO_ID],
    [16, 6, NO_ID],
    [32, 0, NO_ID],
  ];
  return Buffer.from(
    Uint32Array.of(2, ...entries.flatMap(([tag, may, id]) => [tag | (may << 16), id])).buffer,
  );
}

fs.chmodSync(root, 0o755);
const canSwitch =
  process.platform === 'linux' && process.geteuid?.() === 0 && asMe(CLI, '--version').status === 0;

describe.skipIf(!canSwitch)('in a group’s shared folder', { timeout: 120_000 }, () => {
  async function shared(name: string, directoryMode: number) {
    const xattr = await import('@napi-rs/xattr');
    await makeFolder(name, ['sea\n', 'sea\n', 'sea\n', 'sea\n']);
    const [folder, store] = [join(root, name), join(root, `${name}-store`)];
    const paths = [0, 1, 2, 3].map((index) => join(folder, `${index}.txt`));
    fs.mkdirSync(store);
    fs.chownSync(store, ME, ME);
    fs.chownSync(folder, COLLEAGUE, TEAM);
    fs.chmodSync(folder, directoryMode);
    for (const [index, path] of paths.entries()) {
      fs.chownSync(path, index < 2 ? COLLEAGUE : ME, TEAM);
      fs.chmodSync(path, index === 2 ? 0o640 : 0o660);
      xattr.setAttributeSync(path, 'user.checked', `by ${index}`);
    }
    xattr.setAttributeSync(paths[1], ACCESS_LIST, accessList(ME, 6, 4));
    xattr.setAttributeSync(paths[3], ACCESS_LIST, accessList(COLLEAGUE, 4, 0));
    xattr.setAttributeSync(folder, 'system.posix_acl_default', accessList(OUTSIDER, 6, 6));
    return {
      run(command: string, ...args: string[]) {
        const { status, stderr } = asMe(CLI, command, folder, ...args, '--store', store);
        expect(status, stderr).toBe(0);
      },
      texts: () => paths.map((path) => (fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : null)),
      owners: () => paths.map((path) => fs.statSync(path).uid),
      access: () =>
        paths.map((path) => {
          const { mode, gid } = fs.statSync(path);
          const names = xattr.listAttributesSync(path).sort();
          return { mode, gid, attributes: names.map((each) => [each, xattr.getAttributeSync(path, each)]) };
        }),
    };
  }

  test.each([
    { name: 'setgid', mode: 0o2775, removed: [null, '', null, null], firstOwner: ME },
    { name: 'sticky', mode: 0o3775, removed: ['', '', null, null], firstOwner: COLLEAGUE },
  ])(
    'that is $name, edits, undo and redo keep who may use each caption',
    async ({ name, mode, removed, firstOwner }) => {
      const { run, texts, owners, access } = await shared(name, mode);
      const before = access();
      run('edit', '--add', 'sky');
      expect(texts()).toEqual(Array(4).fill('sea, sky\n'));
      expect([access(), owners()]).toEqual([before, [COLLEAGUE, COLLEAGUE, ME, ME]]);

      run('edit', '--remove', 'sea', '--remove', 'sky');
      expect(texts()).toEqual(removed);
      run('undo');
      expect(texts()).toEqual(Array(4).fill('sea, sky\n'));
      run('redo');
      expect(texts()).toEqual(removed);
      run('undo');
      run('undo');
      expect(texts()).toEqual(Array(4).fill('sea\n'));
      expect([access(), owners()]).toEqual([before, [firstOwner, COLLEAGUE, ME, ME]]);
    },
  );
});
