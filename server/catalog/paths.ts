import path from 'node:path';

/** `path.join` for a normalised folder and one name, without the cost of normalising again. */
export function childPath(folder: string, name: string): string {
  return folder.endsWith(path.sep) ? folder + name : folder + path.sep + name;
}

/** `path.dirname` for a normalised path, without the cost of looking at each character. */
export function parentOf(target: string): string {
  const last = path.sep === '/' ? target.lastIndexOf('/') : 0;
  return last > 0 ? target.slice(0, last) : path.dirname(target);
}

/** `path.basename`, likewise. */
export function nameOf(target: string): string {
  return target.slice(target.lastIndexOf(path.sep) + 1);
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
  for (let current = folder, below; current !== below; below = current, current = parentOf(current)) {
    yield current;
    if (current === top) return;
  }
}

const SURROGATE = /[\uD800-\uDFFF]/;

/** Orders by code point, where `<` orders by UTF-16 unit. */
export function compareCodePoints(a: string, b: string): number {
  if (!SURROGATE.test(a) && !SURROGATE.test(b)) return a < b ? -1 : Number(a > b);
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}
