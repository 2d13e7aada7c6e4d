import path from 'node:path';
import { MANIFEST_FILE_NAME, MANIFEST_FOLDERS } from './plugin.ts';

/** What a file may be to us, by its name alone. `Snapshot.documentAt` has the last word. */
export type FileRole = 'skill' | 'composer' | 'guide' | 'markdown' | 'manifest' | 'hooks' | 'sidecar';

export const COMPOSER_SUFFIX = '.compose.md';

export function roleOf(folder: string, name: string): FileRole | undefined {
  if (name === 'hooks.json') return 'hooks';
  if (name === MANIFEST_FILE_NAME)
    return MANIFEST_FOLDERS.includes(path.basename(folder)) ? 'manifest' : undefined;
  if (name === 'openai.yaml') return path.basename(folder) === 'agents' ? 'sidecar' : undefined;
  if (!/\.md$/i.test(name)) return undefined;
  if (name.toLowerCase() === 'skill.md') return 'skill';
  if (name.toLowerCase().endsWith(COMPOSER_SUFFIX)) return 'composer';
  return name === 'AGENTS.md' || name === 'CLAUDE.md' ? 'guide' : 'markdown';
}
