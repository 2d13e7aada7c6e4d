import type { Rule } from '../../rule.ts';
import { invokesManualOnlySkill } from './invokes-manual-only-skill.ts';
import { unknownSkillReference } from './unknown-skill-reference.ts';

export const MENTION_RULES: readonly Rule[] = [unknownSkillReference, invokesManualOnlySkill];
