import type { Rule } from '../../rule.ts';
import { duplicateName } from './duplicate-name.ts';
import { nameFolderMismatch } from './name-folder-mismatch.ts';
import { nameFormat } from './name-format.ts';
import { nameMissing } from './name-missing.ts';
import { shadowsBuiltin } from './shadows-builtin.ts';
import { unreachableSkill } from './unreachable-skill.ts';

export const NAME_RULES: readonly Rule[] = [
  duplicateName,
  nameFolderMismatch,
  nameFormat,
  nameMissing,
  shadowsBuiltin,
  unreachableSkill,
];
