import type { Rule } from '../rule.ts';
import { unusedSuppression } from '../suppress/unused-suppression.ts';
import { ATTACHMENT_RULES } from './attachments/index.ts';
import { BODY_RULES } from './body/index.ts';
import { MENTION_RULES } from './mentions/index.ts';
import { PATH_RULES } from './paths/index.ts';

export const RULES: readonly Rule[] = [
  ...ATTACHMENT_RULES,
  ...BODY_RULES,
  ...PATH_RULES,
  ...MENTION_RULES,
  unusedSuppression,
];
