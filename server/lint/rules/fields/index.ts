import type { Rule } from '../../rule.ts';
import { fieldType } from './field-type.ts';
import { ignoredField } from './ignored-field.ts';
import { invalidFieldValue } from './invalid-field-value.ts';
import { misplacedKey } from './misplaced-key.ts';
import { misspelledKey } from './misspelled-key.ts';
import { toolNameTypo } from './tool-name-typo.ts';

export const FIELD_RULES: readonly Rule[] = [
  fieldType,
  ignoredField,
  invalidFieldValue,
  misplacedKey,
  misspelledKey,
  toolNameTypo,
];
