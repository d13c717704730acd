/** The user settings of a test editor: VS Code's defaults, less whatever would greet, ask or go online. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const THEMES = {
  light: 'Default Light Modern',
  dark: 'Default Dark Modern',
  'high contrast': 'Default High Contrast',
};

export interface Preferences {
  theme?: keyof typeof THEMES;
  settings?: Record<string, unknown>;
  /** A served editor ignores machine-scoped settings among the user's. */
  machineSettings?: Record<string, unknown>;
}

const QUIET = {
  'captionwalk.offerModel': false,
  'captionwalk.newCaptions': 'txt',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.enableExperiments': false,
  'workbench.reduceMotion': 'on',
  // A tooltip under the resting pointer would cover what the next step clicks.
  'workbench.hover.delay': 3_600_000,
  // A webview that takes the focus late would close the palette.
  'workbench.quickOpen.closeOnFocusLost': false,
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

export function writeSettings(userData: string, preferences: Preferences = {}): void {
  const { theme = 'dark', settings, machineSettings = {} } = preferences;
  const files = {
    User: { ...QUIET, 'workbench.colorTheme': THEMES[theme], ...settings },
    Machine: machineSettings,
  };
  for (const [scope, values] of Object.entries(files)) {
    mkdirSync(join(userData, scope), { recursive: true });
    writeFileSync(join(userData, scope, 'settings.json'), JSON.stringify(values, null, 2));
  }
}

/** What the user's settings file of the journeys' editor holds now. */
export function userSettings(): Record<string, unknown> {
  const { userData } = JSON.parse(process.env.EDITOR_SERVER ?? '{}');
  return JSON.parse(readFileSync(join(userData, 'User/settings.json'), 'utf8'));
}
