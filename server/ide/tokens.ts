import type { Document } from '../catalog/documents.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import type { BodyNode } from '../syntax/body.ts';
import type { Skill } from '../syntax/skill.ts';
import type { Span } from '../syntax/span.ts';
import { nameSpanOf } from './place.ts';
import { argumentUsesOf, isFilledIn } from './references/arguments.ts';
import { namesIn } from './references/skill-references.ts';

export interface Token {
  /** `marker`: what makes an attachment or an injection. `inert`: written like one, and read as text. */
  readonly kind: 'marker' | 'skill' | 'argument' | 'variable' | 'command' | 'inert';
  readonly span: Span;
  readonly modifier?: 'declaration' | 'disabled';
}

/** Sorted, and none overlaps another. */
export function tokensOf(snapshot: Snapshot, document: Document): Token[] {
  const references = namesIn(snapshot, document).map(({ span, candidates }): Token => {
    const isDisabled = candidates.length > 0 && !candidates.some((skill) => snapshot.isEnabled(skill));
    return { kind: 'skill', span, modifier: isDisabled ? 'disabled' : undefined };
  });
  const own = document.kind === 'skill' ? tokensOfSkill(document.skill) : [];
  const tokens: Token[] = [];
  for (const token of [...own, ...references].sort((a, b) => a.span.start - b.span.start)) {
    const { start, end } = token.span;
    if (start < end && start >= (tokens.at(-1)?.span.end ?? 0)) tokens.push(token);
  }
  return tokens;
}

function tokensOfSkill(skill: Skill): Token[] {
  const name = nameSpanOf(skill);
  const declared = argumentUsesOf(skill).filter(({ kind }) => kind === 'declaration');
  return [
    ...(name ? [{ kind: 'skill', span: name, modifier: 'declaration' } as const] : []),
    ...declared.map(({ span }): Token => ({ kind: 'argument', span, modifier: 'declaration' })),
    ...skill.body.nodes.flatMap((node) => tokensOfNode(skill, node)),
    ...skill.body.inertMarkers.map(({ span }): Token => ({ kind: 'inert', span })),
  ];
}

function tokensOfNode(skill: Skill, node: BodyNode, textKind?: Token['kind']): Token[] {
  const { span } = node;
  const marker = (start: number, end: number): Token => ({ kind: 'marker', span: { start, end } });
  switch (node.kind) {
    case 'declaration': {
      const dashes = span.end > node.nameSpan.end ? [skill.text.indexOf('--', node.nameSpan.end)] : [];
      return [
        marker(span.start, node.nameSpan.start),
        ...dashes.map((start) => marker(start, start + 2)),
        ...node.template.flatMap((part) => tokensOfNode(skill, part)),
      ];
    }
    case 'injection':
      return [
        marker(span.start, node.commandSpan.start),
        ...node.command.flatMap((part) => tokensOfNode(skill, part, 'command')),
        marker(node.commandSpan.end, span.end),
      ];
    default:
      if (node.kind === 'placeholder' && isFilledIn(skill, node))
        return [{ kind: node.form === 'variable' ? 'variable' : 'argument', span }];
      return textKind ? [{ kind: textKind, span }] : [];
  }
}
