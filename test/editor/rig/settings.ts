/** The user settings of a test editor: VS Code's defaults, less whatever would greet, ask or go online. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const THEMES = {
  light: 'Default Light Modern',
  dark: 'Default Dark Modern',
  'high contrast': 'Default High Contrast',
};

export interface Preferences {
  theme?: keyof typeof THEMES;
  settings?: Record<string, unknown>;
}

const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.enableExperiments': false,
  'workbench.reduceMotion': 'on',
  'chat.disableAIFeatures': true,
  'security.workspace.trust.enabled': false,
  'telemetry.telemetryLevel': 'off',
  'extensions.ignoreRecommendations': true,
  'extensions.autoCheckUpdates': false,
  'git.enabled': false,
  'npm.fetchOnlinePackageInfo': false,
  'json.schemaDownload.enable': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  // In a browser VS Code saves by itself, which a desktop does not.
  'files.autoSave': 'off',
};

export function writeSettings(userData: string, { theme = 'dark', settings }: Preferences = {}): void {
  mkdirSync(join(userData, 'User'), { recursive: true });
  const all = { ...QUIET, 'workbench.colorTheme': THEMES[theme], ...settings };
  writeFileSync(join(userData, 'User/settings.json'), JSON.stringify(all, null, 2));
}
