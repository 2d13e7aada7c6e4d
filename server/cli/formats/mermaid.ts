import { attachmentsOf } from '../../catalog/graph.ts';
import { groupBy } from '../../catalog/group.ts';
import { compareCodePoints, relativePath } from '../../catalog/paths.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import type { Skill } from '../../syntax/skill.ts';
import { printable } from '../output.ts';

/**
 * A flowchart of the catalog and of the skills that the repository publishes, with an arrow for each attachment.
 * Nodes have made-up ids, as a name such as `end` is Mermaid syntax.
 */
export function formatMermaid(snapshot: Snapshot): string {
  const published = snapshot.skills.filter((skill) => !skill.loadFault && !snapshot.rootOf(skill.path));
  const named = groupBy([...snapshot.catalog.entries.map(({ skill }) => skill), ...published], (skill) =>
    snapshot.nameOf(skill),
  );
  const ids = new Map<string, string>();
  const nodes: string[] = [];
  const addNode = (key: string, label: string, state?: string): string => {
    const id = `s${ids.size}`;
    ids.set(key, id);
    nodes.push(`${id}["${escape(state ? `${label} (${state})` : label)}"]${state ? ':::unusable' : ''}`);
    return id;
  };

  const skills: Skill[] = [];
  for (const [name, namesakes] of [...named].sort(([a], [b]) => compareCodePoints(a, b))) {
    for (const skill of namesakes) {
      const isPlain = namesakes.length === 1 || snapshot.rootOf(skill.path);
      const label = isPlain ? name : relativePath(snapshot.project, skill.folder);
      addNode(skill.source, label, snapshot.isEnabled(skill) ? undefined : 'disabled');
      skills.push(skill);
    }
  }
  const arrows = skills.flatMap((skill) =>
    attachmentsOf(snapshot, skill).map(({ declaration: { name }, candidates, target }) => {
      const isExternal = snapshot.settings.externalSkills?.includes(name);
      const state = candidates.length > 0 ? 'ambiguous' : isExternal ? 'external' : 'missing';
      const key = target?.source ?? `${state}:${name}`;
      return `${ids.get(skill.source)} ${target ? '-->' : '-.->'} ${ids.get(key) ?? addNode(key, name, state)}`;
    }),
  );
  const style = nodes.some((node) => node.endsWith(':::unusable'))
    ? ['classDef unusable stroke-dasharray: 4 4']
    : [];
  return ['flowchart LR', ...nodes, ...new Set(arrows), ...style].join('\n  ');
}

function escape(label: string): string {
  return printable(label).replace(/[^\p{L}\p{N} :./()-]/gu, (mark) => `#${mark.codePointAt(0)};`);
}
