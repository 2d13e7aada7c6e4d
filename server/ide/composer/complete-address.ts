import { ADDRESS_SCHEME, addressOf, encodePart, resolveAddress } from '../../catalog/address.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { bestMatches, type Completion, type Completions } from '../completion/completions.ts';
import { describeSkill } from '../describe.ts';

const TYPED_ADDRESS = /\bskill:(?:\/?|\/\/[\w.~%@/-]*)$/;
const LONGEST_ADDRESS = 1000;

/** `skill://` addresses, one part at a time. They are plain text, and bind nothing. */
export function completeAddress(
  snapshot: Snapshot,
  { text }: TextFile,
  offset: number,
): Completions | undefined {
  const address = TYPED_ADDRESS.exec(text.slice(Math.max(offset - LONGEST_ADDRESS, 0), offset))?.[0];
  if (address === undefined) return undefined;
  const hasScheme = address.startsWith(ADDRESS_SCHEME);
  const parent = hasScheme ? address.slice(0, address.lastIndexOf('/') + 1) : '';
  const typed = address.slice(parent.length);
  const choices = hasScheme
    ? partsBelow(snapshot, parent)
    : [{ label: ADDRESS_SCHEME, kind: 'value' as const }];
  const { matches, isIncomplete } = bestMatches(choices, ({ label }) => label, typed);
  return {
    span: { start: offset - typed.length, end: offset },
    items: matches,
    isIncomplete,
    holdsSkills: true,
  };
}

function partsBelow(snapshot: Snapshot, parent: string): Completion[] {
  if (parent === ADDRESS_SCHEME) {
    return snapshot.catalog.entries
      .filter(({ isEnabled }) => isEnabled)
      .map(({ name, skill }) => ({
        label: name,
        kind: 'skill',
        insertText: addressOf(skill, name).slice(parent.length),
        documentation: () => describeSkill(snapshot, skill),
      }));
  }
  const found = resolveAddress(snapshot, parent);
  if (!found.ok) return [];
  const folder = found.path === found.entry.skill.realPath ? found.entry.skill.folder : found.path;
  return [...(snapshot.files.list(folder) ?? [])].map(([name, kind]) => {
    const slash = kind === 'folder' ? '/' : '';
    return { label: name + slash, kind: slash ? 'folder' : 'file', insertText: encodePart(name) + slash };
  });
}
