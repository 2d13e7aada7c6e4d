import { attachmentsOf } from '../../catalog/graph.ts';
import { groupBy } from '../../catalog/group.ts';
import { compareCodePoints, relativePath } from '../../catalog/paths.ts';
import { skillReferencesOf } from '../../catalog/skill-references.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { pageOf } from '../../lint/lint.ts';
import type { Skill } from '../../syntax/skill.ts';
import { printable } from '../output.ts';

/**
 * A flowchart of the catalog and of the skills that the repository publishes.
 * An attachment is a solid arrow, and a name in prose a dotted one.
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
  const attached = (skill: Skill): string[] =>
    attachmentsOf(snapshot, skill).map(({ declaration: { name }, candidates, target }) => {
      const isExternal = snapshot.settings.externalSkills?.includes(name);
      const state = candidates.length > 0 ? 'ambiguous' : isExternal ? 'external' : 'missing';
      const key = target?.source ?? `${state}:${name}`;
      return ids.get(key) ?? addNode(key, name, state);
    });
  const arrows = skills.flatMap((skill) => {
    const from = ids.get(skill.source);
    const solid = new Set(attached(skill));
    const dotted = namedBy(snapshot, skill).flatMap(({ source }) => ids.get(source) ?? []);
    return [
      ...[...solid].map((to) => `${from} --> ${to}`),
      ...dotted.filter((to) => to !== from && !solid.has(to)).map((to) => `${from} -.-> ${to}`),
    ];
  });
  const style = nodes.some((node) => node.endsWith(':::unusable'))
    ? ['classDef unusable stroke-dasharray: 4 4']
    : [];
  return ['flowchart LR', ...nodes, ...new Set(arrows), ...style].join('\n  ');
}

/** The skills that its prose names beyond doubt. */
function namedBy(snapshot: Snapshot, skill: Skill): Skill[] {
  const page = pageOf({ kind: 'skill', skill, file: skill.file });
  return (page ? skillReferencesOf(snapshot, page) : []).flatMap(({ form, targets }) =>
    form !== 'code' && targets.length === 1 ? targets : [],
  );
}

function escape(label: string): string {
  return printable(label).replace(/[^\p{L}\p{N} :./()-]/gu, (mark) => `#${mark.codePointAt(0)};`);
}
