import type { Rule } from '../rule.ts';
import { unusedSuppression } from '../suppress/unused-suppression.ts';
import { AGENT_RULES } from './agents/index.ts';
import { ATTACHMENT_RULES } from './attachments/index.ts';
import { BODY_RULES } from './body/index.ts';
import { COMPOSER_RULES } from './composer/index.ts';
import { DESCRIPTION_RULES } from './description/index.ts';
import { FIELD_RULES } from './fields/index.ts';
import { HEADER_RULES } from './header/index.ts';
import { LOADING_RULES } from './loading/index.ts';
import { MENTION_RULES } from './mentions/index.ts';
import { NAME_RULES } from './name/index.ts';
import { PATH_RULES } from './paths/index.ts';
import { RUNNING_RULES } from './running/index.ts';

export const RULES: readonly Rule[] = [
  ...LOADING_RULES,
  ...HEADER_RULES,
  ...NAME_RULES,
  ...DESCRIPTION_RULES,
  ...FIELD_RULES,
  ...AGENT_RULES,
  ...ATTACHMENT_RULES,
  ...RUNNING_RULES,
  ...BODY_RULES,
  ...PATH_RULES,
  ...MENTION_RULES,
  ...COMPOSER_RULES,
  unusedSuppression,
];
