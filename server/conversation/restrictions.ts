import { failure, type Failure } from '../../shared/failure.ts';
import type { Plan } from '../plan/plan.ts';
import { hooksOfHeader } from '../syntax/hooks.ts';
import type { Skill } from '../syntax/skill.ts';

/** An agent uses its own tools without us, so a command that restricts tools is never sent to one. */
export function refusalForAgent(plan: Plan, agentName: string): Failure<'cannot-enforce'> | undefined {
  for (const { skill, name } of plan.commands) {
    const restriction = restrictionOf(skill);
    if (!restriction) continue;
    const why = `skillwright does not see every tool that ${agentName} uses, so it cannot enforce that`;
    return failure('cannot-enforce', `\`${name}\` has ${restriction}, and ${why}. The "openai" engine can.`);
  }
  return undefined;
}

function restrictionOf({ metadata: { primitives, hooks } }: Skill): string | undefined {
  if (primitives !== 'unrestricted') return '`ptc-primitives`';
  const isGuarded = hooks && hooksOfHeader(hooks).hooks.some(({ event }) => event === 'PreToolUse');
  return isGuarded ? 'a PreToolUse hook' : undefined;
}
