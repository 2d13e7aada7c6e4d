import { failure, type Failure } from '../../../shared/failure.ts';
import type { BodyNode } from '../../syntax/body.ts';
import { Skill } from '../../syntax/skill.ts';
import { applyEdits, spanAt, type TextEdit } from '../../syntax/span.ts';
import { argumentUsesOf } from '../references/arguments.ts';
import { toEditChanges, type Renaming } from './changes.ts';

export function renameArgument(skill: Skill, name: string, newName: string): Renaming | Failure {
  if (newName === name) return { ok: true, changes: [] };
  const invalid = failure(
    'invalid-name',
    `\`${newName}\` is not a valid name for an argument. Use a letter, then letters, digits, \`_\` and \`-\`.`,
  );
  if (!/^[A-Za-z_][\w-]*$/.test(newName) || newName === 'ARGUMENTS') return invalid;
  if (skill.metadata.argumentNames.includes(newName))
    return failure('name-taken', `This skill has an argument \`${newName}\` already.`);

  const uses = argumentUsesOf(skill).filter((use) => use.name === name);
  const edits = [...uses.map(({ span }) => ({ span, text: newName })), ...needlessEscapes(skill, name)];
  const renamed = new Skill({ ...skill.file, text: applyEdits(skill.text, edits) });
  // YAML reads `true` and `null` as no names.
  if (!renamed.metadata.argumentNames.includes(newName)) return invalid;
  if (meaningOf(renamed.body.nodes) !== meaningOf(skill.body.nodes)) {
    return failure(
      'name-taken',
      `The body has \`$${newName}\` already, which would then be replaced by the argument.`,
    );
  }
  const changes = toEditChanges(edits.map((edit) => ({ ...edit, file: skill.file })));
  return { ok: true, changes };
}

/** The backslash of `\$name` is dropped only while that is a placeholder. Afterwards it would reach the model. */
function needlessEscapes({ text, header }: Skill, name: string): TextEdit[] {
  return [...text.matchAll(/\\\$([\p{L}\d_-]+)/gu)]
    .filter((match) => match[1] === name && match.index >= header.bodyStart)
    .map(({ index }) => ({ span: spanAt(index, 1), text: '' }));
}

/** The same for two bodies that are prepared alike. */
function meaningOf(nodes: readonly BodyNode[]): string {
  const parts = nodes.map((node) => {
    if (node.kind === 'declaration') return `\0${node.name} ${meaningOf(node.template)}\0`;
    if (node.kind === 'injection') return `\0${meaningOf(node.command)}\0`;
    return node.kind === 'placeholder' && node.form === 'named' ? `\0${node.index}\0` : node.text;
  });
  return parts.join('');
}
