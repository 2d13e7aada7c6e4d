import path from 'node:path';
import { URI } from 'vscode-uri';
import type { Disk } from '../app/ports.ts';
import { canonicalPath, gitTreeAround } from '../app/project-folder.ts';
import { roleOf } from '../catalog/file-roles.ts';
import { isWithin } from '../catalog/paths.ts';

/** Between our real paths and the client's URIs, which may lead through links and differ in their escapes. */
export class Uris {
  readonly #disk: Disk;
  readonly #pathsOfOpen = new Map<string, string>();
  readonly #urisOfOpen = new Map<string, string>();
  readonly #linkedFolders = new Map<string, string>();

  constructor(disk: Disk) {
    this.#disk = disk;
  }

  /** The document that a URI shows, spelled as it is on disk. Undefined for anything but a file on this machine. */
  pathOf(uri: string): string | undefined {
    const open = this.#pathsOfOpen.get(uri);
    if (open !== undefined) return open;
    const entry = this.entryOf(uri);
    const real = entry && this.#disk.realPath(entry);
    if (!entry || !real || real === entry) return entry;
    // CLAUDE.md is often a link to AGENTS.md, and edits to the one must fit the unsaved text of the other.
    const isOneGuide =
      isGuide(entry) && isGuide(real) && gitTreeAround(this.#disk, entry) === gitTreeAround(this.#disk, real);
    return isOneGuide || this.#disk.kindOf(entry) !== 'link' ? real : entry;
  }

  /** With the last name as it is given: a move may be of a link, or change nothing but case. */
  entryOf(uri: string): string | undefined {
    const given = localPathOf(uri);
    return given && canonicalPath(this.#disk, given);
  }

  uriOf(target: string): string {
    const open = this.#urisOfOpen.get(target);
    if (open !== undefined) return open;
    for (const [real, given] of this.#linkedFolders) {
      if (isWithin(real, target)) return URI.file(given + target.slice(real.length)).toString();
    }
    return URI.file(target).toString();
  }

  /** Gives the folder's real path. */
  addFolder(uri: string): string | undefined {
    const given = localPathOf(uri);
    if (given === undefined) return undefined;
    const real = this.#disk.realPath(given);
    if (real !== undefined && real !== given) this.#linkedFolders.set(real, given);
    return real;
  }

  open(uri: string, target: string): void {
    this.#pathsOfOpen.set(uri, target);
    this.#urisOfOpen.set(target, uri);
  }

  close(uri: string): void {
    this.#urisOfOpen.delete(this.#pathsOfOpen.get(uri) ?? '');
    this.#pathsOfOpen.delete(uri);
  }

  isOpen(target: string): boolean {
    return this.#urisOfOpen.has(target);
  }

  openPaths(): string[] {
    return [...this.#urisOfOpen.keys()];
  }
}

/** Only on Windows does a host name a share. Elsewhere its files must not be taken for ours. */
function localPathOf(uri: string): string | undefined {
  if (!/^file:/i.test(uri)) return undefined;
  const parsed = URI.parse(uri.replace(/^file:(?:\/\/localhost(?=\/))?/i, 'file:'));
  return parsed.authority && process.platform !== 'win32' ? undefined : path.resolve(parsed.fsPath);
}

function isGuide(file: string): boolean {
  return roleOf(path.dirname(file), path.basename(file)) === 'guide';
}
