import type { Rule } from '../rule.ts';
import { unusedSuppression } from '../suppress/unused-suppression.ts';
import { ATTACHMENT_RULES } from './attachments/index.ts';

export const RULES: readonly Rule[] = [...ATTACHMENT_RULES, unusedSuppression];
