import { targetKindOf, type Files } from '../catalog/files.ts';
import { childPath, compareCodePoints } from '../catalog/paths.ts';
import type { TextFile } from '../syntax/text-file.ts';

/** Installed or generated, and so not part of what was reviewed. */
const SKIPPED = new Set(['.git', 'node_modules', '__pycache__', '.venv']);

/** The skill's or plugin's folder itself, followed by a wildcard or a variable. */
const WHOLE_FOLDER = /(?:_SKILL_DIR|PLUGIN_ROOT)\}?\/?[*?[$]/;

/**
 * The files below a folder that these commands name, by relative path and in order.
 * A name counts wherever it stands, as `cd scripts && ./run.sh` names a file too. A folder that is named alone, or
 * before a wildcard, stands for all that it holds.
 */
export function namedFiles(files: Files, folder: string, commands: readonly string[]): Map<string, TextFile> {
  const found = new Map<string, TextFile>();
  if (commands.length === 0) return found;
  const text = commands.join('\n').replace(/["'\\]/g, '');
  const entered = new Set<string | undefined>();
  const visit = (current: string, prefix: string, takesAll: boolean): void => {
    const listing = [...(files.list(current) ?? [])].sort(([a], [b]) => compareCodePoints(a, b));
    for (const [name, kind] of listing) {
      const target = childPath(current, name);
      const mentions = followersOf(name.replace(/["'\\]/g, ''), text);
      if (targetKindOf(files, target) !== 'folder') {
        // Python names a module without its extension.
        const isModule = name.endsWith('.py') && /-m\s/.test(text) && text.includes(name.slice(0, -3));
        const file = takesAll || isModule || mentions.length > 0 ? files.read(target) : undefined;
        if (file) found.set(prefix + name, file);
      } else if (mentions.length > 0 || (kind === 'folder' && !SKIPPED.has(name))) {
        const isWhole = mentions.some((rest) => !/^\/[^\s*?[$]+(?:\s|$)/.test(rest));
        const key = `${takesAll || isWhole} ${files.realPath(target)}`;
        if (entered.has(key)) continue;
        entered.add(key);
        visit(target, `${prefix}${name}/`, takesAll || isWhole);
      }
    }
  };
  visit(folder, '', WHOLE_FOLDER.test(text));
  return found;
}

/** The rest of the word after each place where the name stands as a whole part of a path. */
function followersOf(name: string, text: string): string[] {
  const followers: string[] = [];
  for (let at = name === '' ? -1 : text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    const rest = /^[^\s;&|()]*/.exec(text.slice(at + name.length, at + name.length + 300))?.[0] ?? '';
    if (!/[\w.-]/.test(text.charAt(at - 1)) && !/^[\w.-]/.test(rest)) followers.push(rest);
  }
  return followers;
}
