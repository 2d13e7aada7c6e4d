import { skillPlaceholder, valueOf, type Substitutions } from '../syntax/arguments.ts';
import { placeholdersOf } from '../syntax/body-placeholders.ts';
import type { Injection } from '../syntax/body.ts';
import type { Skill } from '../syntax/skill.ts';

/** A body with its values in place, which waits only for the output of its injections. */
export interface FilledBody {
  readonly pieces: readonly (string | Injection)[];
  /** The `ARGUMENTS:` line, where the body has no place for what the user said. */
  readonly fallback: string;
}

export function fillBody(skill: Skill, values: Substitutions): FilledBody {
  const pieces = skill.body.nodes.map((node) => {
    if (node.kind === 'injection') return node;
    if (node.kind === 'declaration') return skillPlaceholder(node.name, 'attached');
    return node.kind === 'text' ? node.text : (valueOf(node, values) ?? node.text);
  });
  return {
    pieces,
    fallback: values.raw === '' || usesArguments(skill, values) ? '' : `ARGUMENTS: ${values.raw}`,
  };
}

function usesArguments(skill: Skill, values: Substitutions): boolean {
  const replaced = placeholdersOf(skill).filter(
    (node) => node.form !== 'variable' && valueOf(node, values) !== undefined,
  );
  if (values.declaresArguments || replaced.some(({ form }) => form !== 'bare')) return replaced.length > 0;
  // Here `$1` may have been meant as something else, so no word of the user's is dropped on its account.
  const used = new Set(replaced.map((node) => 'index' in node && node.index));
  return used.size > 0 && used.size === values.tokens.length;
}
