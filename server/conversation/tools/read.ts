import path from 'node:path';
import * as z from 'zod';
import { failure, type Failure } from '../../../shared/failure.ts';
import {
  ADDRESS_SCHEME,
  addressOf,
  aliasOf,
  encodePart,
  resolveAddress,
  type Addressed,
} from '../../catalog/address.ts';
import { compareCodePoints } from '../../catalog/paths.ts';
import { modelSkills } from '../../catalog/roster.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import type { FileFault } from '../../syntax/text-file.ts';
import type { ToolResult } from '../engine.ts';
import { defineTool, toolError, type FreshFiles, type ToolHost } from './tool.ts';

const PAGE_BYTES = 64 * 1024;
export const MAX_FILE_BYTES = 16 * 1024 * 1024;
const LINE_FEED = 0x0a;

export const readTool = defineTool({
  name: 'Read',
  description:
    'Reads a file of a skill by its skill:// address, as it is saved; nothing is invoked. ADDRESS is the SKILL.md, ADDRESS/PATH a file beside it, and ADDRESS/ lists the folder. skill:// alone lists the addresses. No other path can be read.',
  isReadOnly: true,
  input: z.object({
    path: z.string().describe('A skill:// address.'),
    offset: z.int().min(0).optional().describe('Where to go on, as the end of the last page says.'),
  }),
  run(host, input) {
    const found = contentAt(host, input.path);
    return found.isError ? found : pageOf(found.text, input.offset ?? 0);
  },
});

function contentAt(host: ToolHost, address: string): ToolResult {
  const snapshot = host.snapshot();
  if (address === ADDRESS_SCHEME) {
    const lines = modelSkills(snapshot).map(
      (entry) => `- ${entry.name}: ${addressOf(entry.skill, entry.name)} or ${aliasOf(entry)}`,
    );
    return { text: lines.join('\n') || 'No skills are available.' };
  }
  const found = locate(snapshot, host.disk, address);
  if (!found.ok) return toolError(`Cannot read ${address}: ${found.error.message}`);
  const target = found.path;
  if (host.disk.kindOf(target) === 'folder') return { text: listingOf(host.disk, target) };
  const file = host.disk.read(target, MAX_FILE_BYTES)?.file;
  if (!file || file.fault) return toolError(`Cannot read ${address}: ${reasonOf(file?.fault)}.`);
  return { text: file.text };
}

/** What an address names on the disk as it is now. With a closing slash, a skill's own address is its folder. */
export function locate({ catalog }: Snapshot, disk: FreshFiles, address: string): Addressed | Failure {
  const found = resolveAddress({ catalog, files: disk }, address);
  if (!found.ok) return found;
  const { folder, realPath } = found.entry.skill;
  const target = address.endsWith('/') && found.path === realPath ? folder : found.path;
  // A file may have been replaced by a link since the catalog was made.
  return disk.realPath(target) === target
    ? { ...found, path: target }
    : failure('unavailable', 'the skill is gone.');
}

function listingOf(disk: FreshFiles, folder: string): string {
  const names = [...(disk.list(folder) ?? [])].map(([name, kind]) => {
    const target = kind === 'link' ? disk.realPath(path.join(folder, name)) : undefined;
    return encodePart(name) + ((target ? disk.kindOf(target) : kind) === 'folder' ? '/' : '');
  });
  return names.sort(compareCodePoints).join('\n') || 'The folder is empty.';
}

function reasonOf(fault: FileFault | undefined): string {
  if (fault === undefined) return 'the file is gone';
  if (fault.kind === 'unreadable') return fault.reason;
  return fault.kind === 'encoding' ? 'it is not UTF-8 text' : 'it is larger than 16 MiB';
}

/** A page ends with a line where one is near, and never inside a character. */
function pageOf(text: string, offset: number): ToolResult {
  const bytes = Buffer.from(text);
  if (offset > bytes.length) return toolError(`The offset is past the end, which is at ${bytes.length}.`);
  const startOfCharacter = (at: number): number =>
    ((bytes[at] ?? 0) & 0xc0) === 0x80 ? startOfCharacter(at - 1) : at;
  const start = startOfCharacter(offset);
  const limit = start + PAGE_BYTES;
  if (bytes.length <= limit) return { text: bytes.toString('utf8', start) };
  const lineEnd = bytes.lastIndexOf(LINE_FEED, limit - 1) + 1;
  const end = lineEnd > start + PAGE_BYTES / 2 ? lineEnd : startOfCharacter(limit);
  const more = `[${bytes.length - end} more bytes. Read again with offset ${end}.]`;
  return { text: `${bytes.toString('utf8', start, end)}\n${more}` };
}
