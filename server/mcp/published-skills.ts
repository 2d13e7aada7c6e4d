import {
  SKILL_LIMITS,
  type Skill as Published,
  type SkillSource,
} from '@modelcontextprotocol/server/ext/skills';
import * as z from 'zod';
import { LIMITS } from '../../shared/limits.ts';
import type { CatalogEntry } from '../catalog/catalog.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import type { FreshFiles } from '../conversation/tools/tool.ts';
import { sha256 } from '../prepare/trust.ts';
import { isWellFormed, parseHeader } from '../syntax/header.ts';
import type { YamlNode } from '../syntax/yaml.ts';
import { pageOf } from './paging.ts';
import { childrenOf, contentOf, enabledSkills, filesOf, locateUri } from './resources.ts';

const textUpTo = (length: number): z.ZodString =>
  z.string().refine((text) => text !== '' && Array.from(text).length <= length);

/** The Agent Skills format, which is stricter than our loader. The extension may serve nothing else. */
const standardFields = z.looseObject({
  name: textUpTo(LIMITS.nameLength).regex(/^[a-z0-9]+(?:-[a-z0-9]+)*$/),
  description: textUpTo(LIMITS.descriptionLength),
  compatibility: textUpTo(500).optional(),
  metadata: z.record(z.string(), z.string()).optional(),
});

/** The catalog as the Skills extension serves it: files as they are saved, for the host to load itself. */
export function publishedSkills(current: () => Snapshot, disk: FreshFiles): SkillSource {
  return {
    async list({ cursor }) {
      const snapshot = current();
      // A host offers what is listed to its model, and need not know our field for keeping a skill from it.
      const listed = enabledSkills(snapshot).filter(({ skill }) => skill.metadata.modelInvocable);
      const { entries, nextCursor } = pageOf(listed, cursor);
      return { skills: entries.flatMap((entry) => publish(snapshot, disk, entry) ?? []), nextCursor };
    },
    async get(uri) {
      const snapshot = current();
      const found = locateUri(snapshot, disk, uri);
      const published = found && publish(snapshot, disk, found.entry);
      return published?.uri === uri ? published : undefined;
    },
    async read(uri) {
      const found = locateUri(current(), disk, uri);
      return found && contentOf(disk, found.path);
    },
    async readDirectory(uri) {
      const resources = childrenOf(current(), disk, uri);
      return resources && { resources };
    },
  };
}

/** Undefined for a skill that is not in the standard format, is past a limit, or has a file that cannot be read. */
function publish(snapshot: Snapshot, disk: FreshFiles, entry: CatalogEntry): Published | undefined {
  const files = filesOf(snapshot, entry);
  if (files.length > SKILL_LIMITS.files) return undefined;
  const resources: { uri: string; digest: string; size: number }[] = [];
  let head: Pick<Published, 'uri' | 'frontmatter'> | undefined;
  let room: number = SKILL_LIMITS.bytes;
  for (const { uri, realPath } of files) {
    const content = contentOf(disk, realPath);
    if (!content) return undefined;
    if (!head) {
      // The digest and the fields must come from the same bytes, or the host rejects the skill.
      const frontmatter = 'text' in content ? standardFieldsIn(content.text) : undefined;
      if (frontmatter?.name !== entry.skill.rawName) return undefined;
      head = { uri, frontmatter };
    }
    const bytes = 'text' in content ? Buffer.from(content.text) : content.bytes;
    room -= bytes.length;
    if (room < 0) return undefined;
    resources.push({
      uri,
      digest: `sha256:${sha256(bytes)}`,
      size: bytes.length,
    });
  }
  return head && { ...head, resources };
}

function standardFieldsIn(saved: string): Published['frontmatter'] | undefined {
  const header = parseHeader(saved.replace(/^\uFEFF/, ''));
  if (!isWellFormed(header) || header.opener.start > 0 || header.repairs.length > 0) return undefined;
  const fields = dataOf(header.loaded.root);
  return standardFields.safeParse(fields).success ? (fields as Published['frontmatter']) : undefined;
}

function dataOf(node: YamlNode): unknown {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node.items.map(dataOf);
  return Object.fromEntries(node.entries.map(({ key, value }) => [key, dataOf(value)]));
}
