import type { Metadata } from '../../../syntax/metadata.ts';
import { lineAround, spanAt, lineEndOf } from '../../../syntax/span.ts';
import { isNull } from '../../../syntax/yaml.ts';
import { offerToReplace, type Rule } from '../../rule.ts';
import { entryAt, exampleFields } from '../header/entries.ts';
import { isInvalidContext } from './invalid-field-value.ts';

interface Dependency {
  readonly keys: readonly string[];
  readonly isIdle: (metadata: Metadata) => boolean;
  readonly why: string;
}

const DEPENDENCIES: readonly Dependency[] = [
  {
    keys: ['agent', 'background'],
    isIdle: ({ context }) => context !== 'fork',
    why: 'without `context: fork`, so Claude Code runs the skill in the main conversation',
  },
  {
    keys: ['paths', 'when_to_use'],
    isIdle: ({ modelInvocable }) => !modelInvocable,
    why: 'with `disable-model-invocation: true`, as the model is never told of the skill',
  },
];

export const ignoredField: Rule = {
  id: 'ignored-field',
  level: 'warning',
  summary: 'A field has no effect because of another.',
  explanation:
    '`agent` and `background` count only with `context: fork`. `paths` and `when_to_use` tell the model when to use a skill, so they count only if it may.\n\nAdd what the field needs, or remove it.',
  bad: exampleFields('agent: reviewer'),
  good: exampleFields('context: fork', 'agent: reviewer'),
  *skill(skill) {
    for (const { keys, isIdle, why } of DEPENDENCIES) {
      for (const key of isIdle(skill.metadata) ? keys : []) {
        const entry = entryAt(skill, key);
        if (!entry || isNull(entry.value) || (entry.value.kind === 'scalar' && entry.value.value === false))
          continue;
        const needsFork = why.includes('fork');
        const context = entryAt(skill, 'context');
        if (needsFork && context && isInvalidContext(skill, context)) continue;
        const above = spanAt(lineAround(skill.text, entry.keySpan.start).start, 0);
        const line = `context: fork${lineEndOf(skill.text)}`;
        yield {
          span: entry.keySpan,
          message: `\`${key}\` has no effect ${why}.`,
          help: needsFork ? `Add \`context: fork\`, or remove \`${key}\`.` : `Remove one of the two keys.`,
          hosts: ['claude'],
          offers:
            needsFork && !context ? [offerToReplace('Add `context: fork`', skill.file, above, line)] : [],
        };
      }
    }
  },
};
