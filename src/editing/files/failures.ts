const SYSTEM_CAUSES = new Map([
  ['EACCES', 'Permission denied: the file or its folder is read-only, or belongs to someone else.'],
  ['EPERM', 'Permission denied: the file is locked, read-only, or belongs to someone else.'],
  ['EROFS', 'The disk is read-only.'],
  ['ENOSPC', 'The disk is full.'],
  ['EDQUOT', 'The disk quota is used up.'],
  ['EBUSY', 'Another program is using the file.'],
  ['ENOENT', 'The file or its folder is no longer there.'],
  ['ELOOP', 'The symbolic link leads in a circle.'],
  ['ENAMETOOLONG', 'The file name is too long.'],
]);

/** The system's own message would name our temporary file, not the user's. */
export function describeFailure(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return SYSTEM_CAUSES.get(code ?? '') ?? message;
}
