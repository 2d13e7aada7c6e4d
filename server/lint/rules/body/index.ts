import type { Rule } from '../../rule.ts';
import { accidentalArgument } from './accidental-argument.ts';
import { accidentalShellInjection } from './accidental-shell-injection.ts';
import { bodyTooLong } from './body-too-long.ts';
import { hardcodedSecret } from './hardcoded-secret.ts';
import { invisibleCharacter } from './invisible-character.ts';
import { leftoverWrapper } from './leftover-wrapper.ts';
import { nestedFence } from './nested-fence.ts';
import { unclosedFence } from './unclosed-fence.ts';
import { unexpandedPlaceholder } from './unexpanded-placeholder.ts';

export const BODY_RULES: readonly Rule[] = [
  accidentalShellInjection,
  accidentalArgument,
  unexpandedPlaceholder,
  unclosedFence,
  nestedFence,
  leftoverWrapper,
  invisibleCharacter,
  hardcodedSecret,
  bodyTooLong,
];
