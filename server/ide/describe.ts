import { listHosts } from '../../shared/hosts.ts';
import { isWithin, relativePath } from '../catalog/paths.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import type { Field } from '../syntax/fields.ts';
import {
  bullets,
  code,
  joined,
  paragraph,
  strong,
  ticked,
  type Inline,
  type Markup,
} from '../syntax/markup.ts';
import type { Skill } from '../syntax/skill.ts';
import { describeCost } from './token-cost.ts';

/** Relative to the workspace, else to the home folder, where it lies in one of them. */
export function displayPath({ project, environment: { home } }: Snapshot, path: string): string {
  if (isWithin(project, path)) return relativePath(project, path);
  return isWithin(home, path) ? `~/${relativePath(home, path)}` : path;
}

export function describeField(key: string, { documentation, hosts, definedBy }: Field): Markup {
  const readers = hosts.length > 0 ? ` Honoured by ${listHosts(hosts)}.` : '';
  const standing = {
    format: 'Part of the Agent Skills format.',
    skillwright: 'An extension of the format that skillwright acts on.',
    host: 'An extension of the format.',
  }[definedBy];
  return [paragraph(strong(key)), paragraph(...ticked(documentation)), paragraph(standing + readers)];
}

export function describeSkill(snapshot: Snapshot, skill: Skill): Markup {
  const { description, argumentHint, argumentNames, context } = skill.metadata;
  const origin = snapshot.rootOf(skill.path)?.origin ?? 'outside every root';
  const hint = argumentHint ?? argumentNames.map((name) => `[${name}]`).join(' ');
  const attached = [...new Set(skill.declarations.map(({ name }) => name))];
  const facts: (Inline[] | false)[] = [
    ['Source: ', code(displayPath(snapshot, skill.path)), ` (${origin})`],
    hint !== '' && ['Arguments: ', code(hint)],
    attached.length > 0 && ['Attaches: ', ...joined(attached.map(code))],
    ['Cost: ', describeCost(snapshot, skill)],
    [describeGates(snapshot, skill)],
    context === 'fork' && ['As a command, it runs in a fork'],
  ];
  return [
    paragraph(strong(snapshot.nameOf(skill))),
    ...(description ? [paragraph(description)] : []),
    bullets(facts.filter((fact) => fact !== false)),
  ];
}

function describeGates(snapshot: Snapshot, skill: Skill): string {
  const { userInvocable, modelInvocable } = skill.metadata;
  if (!snapshot.isEnabled(skill)) return 'Disabled in this workspace';
  if (userInvocable) return modelInvocable ? 'Invoked by the user or the model' : 'Invoked by the user only';
  return modelInvocable ? 'Invoked by the model only' : 'Only attached by other skills';
}

/** For a list. Undefined where both the user and the model may invoke it. */
export function gateLabel({
  userInvocable,
  modelInvocable,
}: Record<'userInvocable' | 'modelInvocable', boolean>): string | undefined {
  if (userInvocable) return modelInvocable ? undefined : 'user only';
  return modelInvocable ? 'model only' : 'attachment only';
}
