import path from 'node:path';
import { URI } from 'vscode-uri';
import type { Disk } from '../app/ports.ts';
import { canonicalPath } from '../app/project-folder.ts';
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

  /** Undefined for anything but a file on this machine. */
  pathOf(uri: string): string | undefined {
    if (!/^file:/i.test(uri)) return undefined;
    return this.#pathsOfOpen.get(uri) ?? canonicalPath(this.#disk, path.resolve(URI.parse(uri).fsPath));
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
    if (!/^file:/i.test(uri)) return undefined;
    const given = path.resolve(URI.parse(uri).fsPath);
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
