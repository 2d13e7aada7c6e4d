import path from 'node:path';
import type { SlashInput } from '../../../shared/commands/command.ts';
import { failure, type Failure } from '../../../shared/failure.ts';
import { COMPOSER_SUFFIX } from '../../catalog/file-roles.ts';
import { relativePath } from '../../catalog/paths.ts';
import { unknownSkill } from '../../catalog/unknown-skill.ts';
import { findMentions } from '../../plan/mentions.ts';
import { codeBlock, code, paragraph, toMarkdownText } from '../../syntax/markup.ts';
import { openComposer } from '../commands/compose.ts';
import type { CommandContext } from '../commands/context.ts';
import { submit } from './submit.ts';

const USAGE = failure('invalid-input', 'Write /implement FILE, and after it any `$skill` to attach.');

/** With no arguments it opens a composer for the file that it was given in, where completion helps to choose. */
export async function implement(
  context: CommandContext,
  { arguments: given = '' }: SlashInput,
): Promise<{ ok: true } | Failure> {
  const { workspace, currentFolder } = context;
  if (given === '')
    return context.path && !context.path.endsWith(COMPOSER_SUFFIX) ? offer(context, context.path) : USAGE;
  const [lead = '', quoted, bare] = /^(?:"([^"]+)"|(\S+))\s*/.exec(given) ?? [];
  const target = path.resolve(currentFolder, quoted ?? bare ?? '');
  const name = relativePath(workspace.project, target);
  workspace.store.refresh([target]);
  const file = workspace.store.live.read(target);
  if (!file || file.fault)
    return failure('unreadable-file', `${name} cannot be read as a UTF-8 text of at most 1 MiB.`);

  const words = given.slice(lead.length).replace(/^with$/, '');
  const bindings = context.draft?.bindings;
  const snapshot = workspace.savedSnapshot();
  const mentions = findMentions(snapshot, words, new Map(Object.entries(bindings ?? {})));
  const unknown = mentions.find((mention) => mention.state === 'unknown' && /^[a-z]/.test(mention.name));
  if (unknown) return unknownSkill(snapshot.catalog, unknown.name);
  // The plan is in a fence, so that no `$name` in it invokes anything. It comes first, as `words` may leave one open.
  const plan = toMarkdownText([
    paragraph('This is ', code(name), ':'),
    codeBlock(file.text.trimEnd(), 'markdown'),
  ]);
  return submit(context, {
    text: `${plan}\nImplement it${words ? ` ${words}` : '.'}`,
    bindings,
    isStrict: true,
  });
}

function offer(context: CommandContext, file: string): Promise<{ ok: true } | Failure> {
  const name = relativePath(context.workspace.project, file);
  return openComposer(context, 'implement', `/implement ${/\s/.test(name) ? `"${name}"` : name} with `);
}
