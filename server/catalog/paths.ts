import path from 'node:path';

/** `path.join` for a normalised folder and one name, without the cost of normalising again. */
export function childPath(folder: string, name: string): string {
  return folder.endsWith(path.sep) ? folder + name : folder + path.sep + name;
}

/** Whether a normalised path is the folder or lies below it. */
export function isWithin(folder: string, target: string): boolean {
  if (!target.startsWith(folder)) return false;
  return target.length === folder.length || target[folder.length] === path.sep || folder.endsWith(path.sep);
}

/** With `/` on every system. */
export function relativePath(folder: string, target: string): string {
  const isBelow = target[folder.length] === path.sep && target.startsWith(folder);
  const relative = isBelow ? target.slice(folder.length + 1) : path.relative(folder, target);
  return path.sep === '/' ? relative : relative.replaceAll(path.sep, '/');
}

/** The folder and each one above it, ending at `top` or else at the file system's root. */
export function* foldersUpFrom(folder: string, top?: string): Generator<string> {
  for (let current = folder; ; current = path.dirname(current)) {
    yield current;
    if (current === top || current === path.dirname(current)) return;
  }
}

/** Orders by code point, where `<` orders by UTF-16 unit. */
export function compareCodePoints(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}
