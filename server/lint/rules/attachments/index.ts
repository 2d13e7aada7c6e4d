import type { Rule } from '../../rule.ts';
import { attachmentAmbiguous } from './attachment-ambiguous.ts';
import { attachmentConflict } from './attachment-conflict.ts';
import { attachmentCycle } from './attachment-cycle.ts';
import { attachmentDisabled } from './attachment-disabled.ts';
import { attachmentInert } from './attachment-inert.ts';
import { attachmentMissing } from './attachment-missing.ts';
import { attachmentNotModelInvocable } from './attachment-not-model-invocable.ts';

export const ATTACHMENT_RULES: readonly Rule[] = [
  attachmentMissing,
  attachmentAmbiguous,
  attachmentCycle,
  attachmentDisabled,
  attachmentConflict,
  attachmentNotModelInvocable,
  attachmentInert,
];
