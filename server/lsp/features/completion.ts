import {
  CompletionItemKind,
  type CancellationToken,
  type CompletionItem,
  type MarkupContent,
} from 'vscode-languageserver';
import { completeArgument, needsIndex } from '../../app/commands/slash-arguments.ts';
import { rangeOf } from '../../app/positions.ts';
import { complete } from '../../ide/completion/complete.ts';
import type { Completion, Completions } from '../../ide/completion/completions.ts';
import { argumentAt } from '../../ide/composer/slash.ts';
import type { Cursor } from '../../ide/cursor.ts';
import { toMarkupContent } from '../convert.ts';
import type { Feature } from '../feature.ts';
import { unlessCancelled, type Located, type Session } from '../session.ts';

const KINDS: Record<Completion['kind'], CompletionItemKind> = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  skill: CompletionItemKind.Module,
  variable: CompletionItemKind.Variable,
  tool: CompletionItemKind.Function,
  event: CompletionItemKind.Event,
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
  heading: CompletionItemKind.Reference,
};

async function completeCommandArgument(
  { workspaces }: Session,
  { workspace, document, offset }: Located & Cursor,
  token: CancellationToken,
): Promise<Completions | undefined> {
  const argument = document.kind === 'composer' ? argumentAt(document.file, offset) : undefined;
  if (argument && needsIndex(argument)) await unlessCancelled(workspaces.indexed(workspace), token);
  return argument && completeArgument(workspace, argument);
}

/** Neovim drops an item that does not start with what was typed, such as `agents:review` after `rev`. */
function fromInnerMatch(label: string, typed: string): string | undefined {
  const position = label.toLowerCase().indexOf(typed);
  return position > 0 ? label.slice(position) : undefined;
}

export const completion: Feature = (session) => {
  const formats = session.capabilities.textDocument?.completion?.completionItem?.documentationFormat;
  let offered: readonly Completion[] = [];
  const documentationOf = (item: Completion | undefined): MarkupContent | undefined =>
    item?.documentation && toMarkupContent(item.documentation(), formats);

  session.connection.onCompletion(async (params, token) => {
    // Before the index is there, a list of skills has only the neighbours. It will do where the index takes long.
    const [cursor, inText] = await session.answerAt(
      params,
      token,
      complete,
      (early, { snapshot }, waited) =>
        !early || (early.items.length > 0 && (snapshot.isIndexed || !early.holdsSkills || waited === 'soon')),
    );
    const found = inText ?? (cursor && (await completeCommandArgument(session, cursor, token)));
    if (!cursor || !found) return null;
    offered = found.items;
    const range = rangeOf(cursor.document.file, found.span);
    const sources = new Map(offered.flatMap(({ label, binds }) => (binds ? [[label, binds]] : [])));
    session.events.emit('offered', { path: cursor.document.file.path, start: range.start, sources });
    const typed = cursor.document.file.text.slice(found.span.start, cursor.offset).toLowerCase();
    const items = offered.map(({ label, kind, detail, insertText = label }, index): CompletionItem => ({
      label,
      kind: KINDS[kind],
      detail,
      filterText: fromInnerMatch(label, typed),
      sortText: String(index).padStart(3, '0'),
      textEdit: { range, newText: insertText },
      data: index,
    }));
    return { items, isIncomplete: found.isIncomplete || !cursor.snapshot.isIndexed };
  });

  session.connection.onCompletionResolve((item) => {
    const original = offered[Number(item.data)];
    return original?.label === item.label ? { ...item, documentation: documentationOf(original) } : item;
  });

  return { completionProvider: { triggerCharacters: ['$', '/', '#', '(', '{'], resolveProvider: true } };
};
