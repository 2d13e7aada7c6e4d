import { expandGraph, type GraphFailure, type GraphNode, type InvocationOrigin } from '../catalog/graph.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import type { Skill } from '../syntax/skill.ts';
import type { Unavailability } from './mentions.ts';
import { commonPrimitives, modelChoiceOf, type ModelChoice } from './policy.ts';

export type Role = 'command' | 'instruction' | 'required';

/** One skill to prepare. `arguments` already holds placeholders in place of mentions. */
export interface PlannedSkill extends GraphNode {
  /** The visible name. */
  readonly name: string;
  readonly role: Role;
}

export interface UnavailableSkill {
  readonly name: string;
  readonly reason: Unavailability;
}

/** What was asked for, before the attachments are followed. */
export interface Request {
  readonly origin: InvocationOrigin;
  readonly commands: readonly Skill[];
  readonly instructions: readonly Skill[];
  readonly unavailable: readonly UnavailableSkill[];
  /** The `$words` that name no skill, and so stay text. */
  readonly unknown?: readonly string[];
  /** What follows the commands, as typed. Empty with no command. */
  readonly arguments: string;
  /** The user's words with placeholders for mentions: the commands' arguments, or with no command the message. */
  readonly text: string;
  readonly sessionId?: string;
}

/** All that an invocation will do. Making one has no effects. */
export interface Plan extends Omit<Request, 'commands' | 'instructions'> {
  readonly ok: true;
  /** In preparation order: each source once, after what it attaches. */
  readonly contributions: readonly PlannedSkill[];
  /** Left to right. Only they bring grants and hooks to the request. */
  readonly commands: readonly PlannedSkill[];
  readonly instructions: readonly PlannedSkill[];
  readonly isFork: boolean;
  /** The command whose model and effort the request takes. */
  readonly policyOwner?: PlannedSkill;
  readonly modelChoice: ModelChoice;
  /** The commands that ask for a model or an effort and do not own the request. */
  readonly ignoredChoices: readonly (ModelChoice & { readonly name: string })[];
  readonly primitives: readonly string[] | 'unrestricted';
}

export function buildPlan(snapshot: Snapshot, request: Request): Plan | GraphFailure {
  const { origin, commands, instructions, text, sessionId } = request;
  const roots = [
    ...commands.map((skill) => ({ skill, arguments: text })),
    ...instructions.map((skill) => ({ skill, arguments: '' })),
  ];
  const graph = expandGraph(snapshot, roots, origin, sessionId);
  if (!graph.ok) return graph;

  const roles = new Map<string, Role>(
    roots.map(({ skill }, index) => [skill.source, index < commands.length ? 'command' : 'instruction']),
  );
  const planned = new Map<string, PlannedSkill>();
  for (const node of graph.nodes) {
    const { source } = node.skill;
    planned.set(source, {
      ...node,
      name: snapshot.nameOf(node.skill),
      role: roles.get(source) ?? 'required',
    });
  }
  const plannedOf = ({ source }: Skill): PlannedSkill => planned.get(source) as PlannedSkill;
  const choiceOf = ({ skill, name }: PlannedSkill): ModelChoice =>
    modelChoiceOf(snapshot.settings, skill, name);

  const stack = commands.map(plannedOf);
  const isFork = commands[0]?.metadata.context === 'fork';
  // A model's inline call comes when its request is already under way.
  const policyOwner = stack.length === 1 && (isFork || origin !== 'model') ? stack[0] : undefined;
  return {
    ...request,
    ok: true,
    contributions: [...planned.values()],
    commands: stack,
    instructions: instructions.map(plannedOf),
    isFork,
    policyOwner,
    modelChoice: policyOwner ? choiceOf(policyOwner) : {},
    ignoredChoices: (policyOwner ? [] : stack)
      .map((command) => Object.assign(choiceOf(command), { name: command.name }))
      .filter(({ model, effort }) => model !== undefined || effort !== undefined),
    primitives: commonPrimitives(commands),
  };
}
