import os from 'node:os';
import path from 'node:path';
import { EDITOR_SETTINGS_VARIABLE } from '../../shared/editor-settings.ts';
import type { Environment } from '../catalog/environment.ts';

export function readEnvironment(packageFolder: string): Environment {
  const home = os.homedir();
  const xdgFolder = (variable: string, fallback: string): string => {
    const given = process.env[variable];
    // The XDG specification has a relative path ignored.
    return given && path.isAbsolute(given) ? path.resolve(given) : path.join(home, fallback);
  };
  return {
    home,
    configHome: xdgFolder('XDG_CONFIG_HOME', '.config'),
    stateHome: xdgFolder('XDG_STATE_HOME', '.local/state'),
    packageFolder,
    bundledSkills: path.join(packageFolder, 'skills'),
    editorSettings: process.env[EDITOR_SETTINGS_VARIABLE] || undefined,
  };
}
