import type { Settings } from '../../shared/settings.ts';
import type { Skill } from '../syntax/skill.ts';

/** What is absent stays as the conversation has it. */
export interface ModelChoice {
  readonly model?: string;
  readonly effort?: string;
}

/** Lays the user's workload of that key over `base`, field by field, and writes a tier out as its model. */
export function applyWorkload(settings: Settings, key: string, base: ModelChoice = {}): ModelChoice {
  const workload = ownValue(settings.workloads, key);
  // `inherit` is how skills written for Claude Code say that they choose nothing.
  const named = workload?.tier ?? workload?.model ?? (base.model === 'inherit' ? undefined : base.model);
  const tier = named === undefined || workload?.model ? undefined : ownValue(settings.tiers, named);
  return { model: tier?.model ?? named, effort: workload?.effort ?? base.effort ?? tier?.effort };
}

/** The model and effort that a skill asks for when it owns a request. */
export function modelChoiceOf(settings: Settings, skill: Skill, name: string): ModelChoice {
  return applyWorkload(settings, `$${name}`, skill.metadata);
}

/** The tools that every command leaves open, so that adding a command can only take some away. */
export function commonPrimitives(commands: readonly Skill[]): readonly string[] | 'unrestricted' {
  const lists = commands
    .map(({ metadata }) => metadata.primitives)
    .filter((each) => typeof each !== 'string');
  const [first] = lists;
  return first
    ? [...new Set(first)].filter((tool) => lists.every((list) => list.includes(tool)))
    : 'unrestricted';
}

function ownValue<Value>(record: Record<string, Value> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
