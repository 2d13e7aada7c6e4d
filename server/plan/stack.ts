import { LIMITS } from '../../shared/limits.ts';
import type { Skill } from '../syntax/skill.ts';
import type { Mention } from './mentions.ts';

/** Why a skill that follows the commands directly is not one of them. */
export type Refusal = 'stack-full' | 'fork-in-stack' | 'after-fork';

/** The commands that lead a draft. */
export interface Stack {
  /** Each source once. */
  readonly commands: readonly Skill[];
  /** How many of the draft's mentions the stack took up, repeats included. */
  readonly mentionCount: number;
  /** Where the arguments begin. 0 with no command. */
  readonly end: number;
  readonly refused?: { readonly mention: Mention; readonly reason: Refusal };
}

export function readStack(text: string, mentions: readonly Mention[]): Stack {
  const commands: Skill[] = [];
  let mentionCount = 0;
  let end = 0;
  for (const mention of mentions) {
    const gap = text.slice(end, mention.span.start);
    if (mention.state !== 'available' || gap.trim() !== '' || (gap === '' && end > 0)) break;
    const reason = refusalOf(commands, mention.skill);
    if (reason) return { commands, mentionCount, end, refused: { mention, reason } };
    if (!includesSource(commands, mention.skill)) commands.push(mention.skill);
    mentionCount++;
    end = mention.span.end;
  }
  const separator = /\s+--(?!\S)/y;
  separator.lastIndex = end;
  return { commands, mentionCount, end: end > 0 && separator.test(text) ? separator.lastIndex : end };
}

/** Undefined where the skill can join the commands, or is one already. */
export function refusalOf(commands: readonly Skill[], skill: Skill): Refusal | undefined {
  if (commands[0]?.metadata.context === 'fork') return 'after-fork';
  if (commands.length === 0 || includesSource(commands, skill)) return undefined;
  if (skill.metadata.context === 'fork') return 'fork-in-stack';
  return commands.length >= LIMITS.stackedCommands ? 'stack-full' : undefined;
}

export function includesSource(skills: readonly Skill[], { source }: Skill): boolean {
  return skills.some((skill) => skill.source === source);
}
