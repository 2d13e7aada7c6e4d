import * as z from 'zod';
import { addressOf } from '../../catalog/address.ts';
import type { CatalogEntry } from '../../catalog/catalog.ts';
import { cutTo } from '../../catalog/roster-text.ts';
import { isPathScoped, modelSkills } from '../../catalog/roster.ts';
import { defineTool } from './tool.ts';

const MAX_ENTRIES = 25;
const ENTRY_LENGTH = 1536;

export const listSkillsTool = defineTool({
  name: 'ListSkills',
  description:
    'Lists the skills that Skill can invoke, with their whole descriptions and addresses. A query also finds skills that are meant for files which have not been touched yet.',
  isReadOnly: true,
  input: z.object({
    query: z.string().optional().describe('Text to find in a name or description, in any case.'),
  }),
  run(host, input) {
    const query = folded(input.query?.trim() ?? '');
    const isDormant = (entry: CatalogEntry): boolean =>
      isPathScoped(entry) && !host.state.isAwake(entry.skill.source);
    const found = modelSkills(host.snapshot()).filter((entry) =>
      query === '' ? !isDormant(entry) : mentions(entry, query),
    );
    if (found.length === 0) return { text: query === '' ? 'No skills are available.' : 'No skill matches.' };
    const lines = found.slice(0, MAX_ENTRIES).map((entry) => describe(entry, isDormant(entry)));
    const rest = found.length - lines.length;
    return { text: lines.join('\n') + (rest > 0 ? `\n\n${rest} more. Narrow the list with a query.` : '') };
  },
});

function folded(text: string): string {
  return text.normalize().toLowerCase();
}

function mentions({ name, skill: { metadata } }: CatalogEntry, query: string): boolean {
  return [name, metadata.displayName ?? '', metadata.description].some((text) =>
    folded(text).includes(query),
  );
}

/** One line, so that no description can pass for another entry. */
function describe({ name, skill }: CatalogEntry, isDormant: boolean): string {
  const head = `- ${name}${isDormant ? ' [dormant path-scoped]' : ''}`;
  const tail = ` (${addressOf(skill, name)})`;
  const description = skill.metadata.description.replace(/\s+/g, ' ');
  return head + cutTo(description && `: ${description}`, ENTRY_LENGTH - head.length - tail.length) + tail;
}
