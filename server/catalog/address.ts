import path from 'node:path';
import { failure, type Failure } from '../../shared/failure.ts';
import { memoize } from '../syntax/memo.ts';
import type { Skill } from '../syntax/skill.ts';
import type { Catalog, CatalogEntry } from './catalog.ts';
import type { Files } from './files.ts';
import { isWithin } from './paths.ts';

export const ADDRESS_SCHEME = 'skill://';

/** `skill://NAME@DIGEST[/PATH]`, or the alias `skill://ORIGIN/RAW-NAME[/PATH]`, where a plugin's origin is `plugin/PLUGIN`. */
export type Address = { readonly parts: readonly string[] } & (
  | { readonly kind: 'exact'; readonly label: string; readonly digest: string }
  | { readonly kind: 'alias'; readonly origin: string }
);

export interface Addressed {
  readonly ok: true;
  readonly entry: CatalogEntry;
  /** The real path of the file or folder: SKILL.md itself where the address goes no further. */
  readonly path: string;
}

/** It follows the skill's location, not its content. */
export const digestOf: (skill: Skill) => string = memoize((skill: Skill) => {
  // Loaded here, as `check` imports this file and seldom needs a digest.
  const { createHash } = require('node:crypto') as typeof import('node:crypto');
  return createHash('sha256').update(skill.source).digest('hex');
});

export function addressOf(skill: Skill, name: string, parts: readonly string[] = []): string {
  return ADDRESS_SCHEME + [`${encodePart(name)}@${digestOf(skill)}`, ...parts.map(encodePart)].join('/');
}

export function aliasOf({ root, skill }: CatalogEntry): string {
  return `${ADDRESS_SCHEME}${root.origin}/${root.plugin ? `${root.plugin.name}/` : ''}${skill.rawName}`;
}

/** Undefined for every spelling but the canonical one. */
export function parseAddress(text: string): Address | undefined {
  if (!text.startsWith(ADDRESS_SCHEME)) return undefined;
  const [head = '', ...encoded] = text.slice(ADDRESS_SCHEME.length).replace(/\/$/, '').split('/');
  const [, name = head, digest] = /^(.*)@([0-9a-f]{64})$/.exec(head) ?? [];
  const [label, ...parts] = [name, ...encoded].map(decodePart);
  if (label === undefined || !parts.every((part) => part !== undefined)) return undefined;
  if (digest) return { kind: 'exact', label, digest, parts };
  return parts.length > 0 ? { kind: 'alias', origin: label, parts } : undefined;
}

const digestIndex = memoize(
  (catalog: Catalog) => new Map(catalog.entries.map((entry) => [digestOf(entry.skill), entry])),
);

export function entryByDigest(catalog: Catalog, digest: string): CatalogEntry | undefined {
  return digestIndex(catalog).get(digest);
}

/** Finds what an address names. It never falls back to another skill, nor leaves the skill's folder. */
export function resolveAddress(
  { catalog, files }: { readonly catalog: Catalog; readonly files: Pick<Files, 'realPath'> },
  text: string,
): Addressed | Failure<'bad-address' | 'unavailable'> {
  const address = parseAddress(text);
  if (!address)
    return failure(
      'bad-address',
      'An address has the form skill://NAME@DIGEST/PATH or skill://ORIGIN/NAME/PATH.',
    );
  const [entry, parts] =
    address.kind === 'exact'
      ? [entryByDigest(catalog, address.digest), address.parts]
      : byAlias(catalog, address);
  if (!entry?.isEnabled) return failure('unavailable', 'The skill at this address is disabled or gone.');
  if (parts.length === 0) return { ok: true, entry, path: entry.skill.realPath };
  const target = files.realPath(path.join(entry.skill.folder, ...parts));
  if (target === undefined || !(isWithin(entry.skill.folder, target) || target === entry.skill.realPath)) {
    return failure('unavailable', `\`${entry.name}\` has no such file in its folder.`);
  }
  return { ok: true, entry, path: target };
}

function byAlias(
  catalog: Catalog,
  { origin, parts: [rawName = '', ...rest] }: Address & { kind: 'alias' },
): [CatalogEntry | undefined, readonly string[]] {
  if (origin === 'plugin') {
    const entry = catalog.byName(`${rawName}:${rest[0] ?? ''}`);
    return [entry?.root.plugin && entry, rest.slice(1)];
  }
  const entries = catalog.byRawName(rawName).filter((entry) => entry.root.origin === origin);
  return [entries.length === 1 ? entries[0] : undefined, rest];
}

export function encodePart(part: string): string {
  const escape = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(part).replace(/[!'()*]/g, escape);
}

function decodePart(encoded: string): string | undefined {
  try {
    const part = decodeURIComponent(encoded);
    const isUnsafe = /^\.{0,2}$|[/\\]/.test(part) || part.includes('\0');
    return isUnsafe || encodePart(part) !== encoded ? undefined : part;
  } catch {
    return undefined;
  }
}
