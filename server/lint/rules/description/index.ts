import type { Rule } from '../../rule.ts';
import { descriptionMissing } from './description-missing.ts';
import { descriptionNoTrigger } from './description-no-trigger.ts';
import { descriptionPlaceholder } from './description-placeholder.ts';
import { descriptionTooLong } from './description-too-long.ts';
import { descriptionTruncated } from './description-truncated.ts';
import { duplicateDescription } from './duplicate-description.ts';

export const DESCRIPTION_RULES: readonly Rule[] = [
  descriptionMissing,
  descriptionNoTrigger,
  descriptionPlaceholder,
  descriptionTooLong,
  descriptionTruncated,
  duplicateDescription,
];
