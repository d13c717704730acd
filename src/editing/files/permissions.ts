import fs from 'node:fs';
import { dirname } from 'node:path';

/** Who may use a file. The journal stores these as they are. */
export interface Permissions {
  mode: number;
  uid: number;
  gid: number;
  /** The extended attributes, among which Linux keeps the access list. Absent where they are not known. */
  attributes?: [name: string, value: Uint8Array][];
}

const PERMISSION_BITS = 0o7777;
const [SETGID, STICKY, GROUP_BITS, READ_WRITE] = [0o2000, 0o1000, 0o070, 0o6];
const ACCESS_LIST = 'system.posix_acl_access';
/** The kernel works these out from a file's bytes. */
const DERIVED = /^security\.(ima|evm)$/;

type Xattr = typeof import('@napi-rs/xattr');
let loaded: { xattr?: Xattr } | undefined;

/** It has no binary for Windows, and npm may have been told to leave it out. */
function loadXattr(): Xattr | undefined {
  try {
    loaded ??= { xattr: require('@napi-rs/xattr') };
  } catch {
    loaded = {};
  }
  return loaded.xattr;
}

function attributesOf(path: string): Permissions['attributes'] {
  const xattr = loadXattr();
  if (!xattr) return undefined;
  let names: string[];
  try {
    names = xattr.listAttributesSync(path);
  } catch {
    // The drive has no extended attributes.
    return [];
  }
  return names.flatMap((name): [string, Uint8Array][] => {
    const value = !DERIVED.test(name) && xattr.getAttributeSync(path, name);
    return value ? [[name, value]] : [];
  });
}

export function permissionsAt(path: string, { mode, uid, gid }: Permissions): Permissions {
  const attributes = attributesOf(path);
  return { mode: mode & PERMISSION_BITS, uid, gid, ...(attributes && { attributes }) };
}

function succeeds(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

/** Gives a new file as much of these as we may, and never wider access. False if that is not all of them. */
export function givePermissions(path: string, descriptor: number, permissions: Permissions): boolean {
  const { uid, gid, attributes } = permissions;
  const made = fs.fstatSync(descriptor);
  const hasGroup = made.gid === gid || succeeds(() => fs.fchownSync(descriptor, -1, gid));
  const hasOwner = made.uid === uid || succeeds(() => fs.fchownSync(descriptor, uid, -1));
  const hasAttributes = attributes ? giveAttributes(path, attributes) : process.platform === 'win32';
  let { mode } = permissions;
  // Without its group or its access list, the group's bits would be for other people than before.
  if (!hasGroup || (attributes && !hasAttributes && accessListIn(attributes)))
    mode &= ~GROUP_BITS | ((mode & 0o7) << 3);
  const hasMode = (made.mode & PERMISSION_BITS) === mode && !accessListIn(attributes);
  return (
    (hasMode || succeeds(() => fs.fchmodSync(descriptor, mode))) && hasGroup && hasOwner && hasAttributes
  );
}

const accessListIn = (attributes: Permissions['attributes']) =>
  attributes?.find(([name]) => name === ACCESS_LIST)?.[1];

function giveAttributes(path: string, attributes: NonNullable<Permissions['attributes']>): boolean {
  const xattr = loadXattr();
  if (!xattr) return attributes.length === 0;
  const present = new Map(attributesOf(path));
  if (present.has(ACCESS_LIST) && !accessListIn(attributes)) xattr.removeAttributeSync(path, ACCESS_LIST);
  const failed = attributes.filter(([name, value]) => {
    const inherited = present.get(name);
    if (inherited && Buffer.compare(inherited, value) === 0) return false;
    return !succeeds(() => xattr.setAttributeSync(path, name, value));
  });
  return failed.length === 0;
}

/** With an access list, the mode has its mask where the group's rights would be. */
function rightsOfGroup({ mode, attributes }: Permissions): number {
  const list = accessListIn(attributes) ?? new Uint8Array();
  // After a version of four bytes, each entry has a tag, rights and an id. Tag 4 is the file's own group.
  for (let at = 4; at < list.length; at += 8) if (list[at] === 4) return list[at + 2] & (mode >> 3);
  return (mode >> 3) & 0o7;
}

/** Whether we may remove a file, and could bring it back with the same access for everyone, its owner too. */
export function mayRemove(path: string, permissions: Permissions): boolean {
  const { mode, uid, gid } = permissions;
  const user = process.geteuid?.();
  if (!user) return true;
  const isMember = process.getgroups?.().includes(gid);
  if (uid === user && isMember) return true;
  const directory = fs.statSync(dirname(path));
  if (directory.mode & STICKY && uid !== user && directory.uid !== user) return false;
  const keepsGroup = isMember || (directory.mode & SETGID && directory.gid === gid);
  const [group, others] = [rightsOfGroup(permissions) & READ_WRITE, mode & READ_WRITE];
  return Boolean(keepsGroup || group === others) && (uid === user || group === READ_WRITE);
}
