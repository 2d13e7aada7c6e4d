import type { Rule } from '../../rule.ts';
import { hookInvalid } from './hook-invalid.ts';
import { injectionNotAllowed } from './injection-not-allowed.ts';

export const RUNNING_RULES: readonly Rule[] = [injectionNotAllowed, hookInvalid];
