/** The platforms that get a VSIX, in VS Code's names. */
export const TARGETS = ['linux-x64', 'linux-arm64', 'darwin-x64', 'darwin-arm64', 'win32-x64', 'win32-arm64'];

export const THIS_TARGET = `${process.platform}-${process.arch}`;
