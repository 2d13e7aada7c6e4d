import type { Snapshot } from '../../catalog/snapshot.ts';
import { writtenGrantsOf } from '../../permissions/grants.ts';
import { describeUnavailability } from '../../plan/mentions.ts';
import { modelChoiceOf } from '../../plan/policy.ts';
import { includesSource, type Stack } from '../../plan/stack.ts';
import {
  bullets,
  code,
  joined,
  paragraph,
  strong,
  ticked,
  type Inline,
  type Markup,
} from '../../syntax/markup.ts';
import type { Skill } from '../../syntax/skill.ts';
import type { Cursor } from '../cursor.ts';
import { describeSkill } from '../describe.ts';
import type { Hover } from '../hover.ts';
import { mentionAt } from './mention-at.ts';

/** The skill, then what it does in this draft. */
export function hoverOnMention(cursor: Cursor): Hover | undefined {
  const found = mentionAt(cursor);
  if (!found) return undefined;
  const { mention, stack, inFile } = found;
  const { snapshot } = cursor;
  const about = mention.skill ? describeSkill(snapshot, mention.skill) : [];
  const span = inFile(mention.span);
  if (mention.state === 'unavailable') {
    const reason = ticked(describeUnavailability(mention.reason));
    return { span, markup: [...about, paragraph(strong('Unavailable'), ': ', ...reason)] };
  }
  return mention.skill && { span, markup: [...about, ...describeRole(snapshot, stack, mention.skill)] };
}

function describeRole(snapshot: Snapshot, { commands }: Stack, skill: Skill): Markup {
  if (!includesSource(commands, skill))
    return [
      paragraph(strong('Instruction'), ': attached without arguments, grants, hooks or a model of its own'),
    ];
  const { context, primitives } = skill.metadata;
  const { model, effort } = modelChoiceOf(snapshot.settings, skill, snapshot.nameOf(skill));
  const ignored = commands.length > 1 ? [' (ignored in a stack)'] : [];
  const grants = writtenGrantsOf(skill).map(code);
  const facts: (Inline[] | false)[] = [
    model !== undefined && ['Model: ', code(model), ...ignored],
    effort !== undefined && ['Effort: ', code(effort), ...ignored],
    grants.length > 0 && ['Allows: ', ...joined(grants)],
    typeof primitives !== 'string' && [
      'Leaves open: ',
      ...(primitives.length > 0 ? joined(primitives.map(code)) : ['no tool']),
    ],
  ];
  const policy = facts.filter((fact) => fact !== false);
  const role =
    context === 'fork'
      ? 'runs in a fork, with the rest of the draft as its arguments'
      : 'takes the text after the commands as its arguments';
  return [paragraph(strong('Command'), `: ${role}`), ...(policy.length > 0 ? [bullets(policy)] : [])];
}
