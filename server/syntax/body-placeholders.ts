import type { Placeholder } from './placeholders.ts';
import type { Skill } from './skill.ts';

/** Every placeholder of the body, also in the templates of attachments and in injections. */
export function placeholdersOf(skill: Skill): Placeholder[] {
  return skill.body.nodes
    .flatMap((node) =>
      node.kind === 'declaration' ? node.template : node.kind === 'injection' ? node.command : [node],
    )
    .filter((node) => node.kind === 'placeholder');
}
