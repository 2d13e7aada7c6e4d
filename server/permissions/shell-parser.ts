import type { Command, ParsedScript, PipelineNode, SyntaxNode } from 'unbash';
import { lazy } from '../syntax/memo.ts';

// Required on first use, as most skills run no command.
const unbash = lazy(() => require('unbash') as typeof import('unbash'));

export function parseShell(source: string): ParsedScript {
  return unbash().parse(source);
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  unbash().forEachChild(node, (child) => void children.push(child));
  return children;
}

/** The program and its arguments, without their quotes. */
export function wordsOf({ name, args }: Command): string[] {
  return name ? [name.value, ...args.map((word) => (word.type === 'Word' ? word.value : word.text))] : [];
}

const QUOTED_TEXT = /\\[^]|'[^']*'|"(?:[^"$`\\]|\\[^$`])*"/g;
const SHELL_SYNTAX = /[$`<>(){}*?[\]!&|;"'\\\n]/;

/**
 * The text of each command, where the source is only simple commands joined by `&&`, `||`, `;`, `|` or line breaks.
 * Anything else is complex, and no pattern covers it.
 */
export function simpleCommands(source: string): string[] | undefined {
  const script = parseShell(source);
  if (script.errors?.length || script.commands.some((statement) => statement.background)) return undefined;
  // A `;` with nothing after it has an empty operand.
  if (/^\s*;/.test(source.slice(script.commands.at(-1)?.command.end))) return undefined;
  const texts = script.commands
    .flatMap(({ command }) => (command.type === 'AndOr' ? command.commands : [command]))
    .flatMap((node): readonly PipelineNode[] =>
      node.type === 'Pipeline' && node.prefixes.length === 0 && !node.operators.includes('|&')
        ? node.commands
        : [node],
    )
    .map((node) => {
      if (node.type !== 'Command' || node.prefix.length > 0) return undefined;
      const text = source.slice(node.pos, node.end);
      return SHELL_SYNTAX.test(text.replace(QUOTED_TEXT, '')) ? undefined : text.replaceAll('\\\n', '');
    });
  return texts.length > 0 && texts.every((text) => text !== undefined) ? texts : undefined;
}
