import { plural } from '../../shared/plural.ts';
import { attachmentsOf } from '../catalog/graph.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import type { Skill } from '../syntax/skill.ts';

/** Four bytes of UTF-8 a token. Each model counts in its own way, so more care would buy little. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

/** To two figures, as it is an estimate: `~1,200 tokens`. */
export function describeTokens(count: number): string {
  return `~${plural(Number(count.toPrecision(2)), 'token')}`;
}

/** What invoking a skill adds to the prompt, before any injection has run. */
export function tokensOfBody({ text, header }: Skill): number {
  return estimateTokens(text.slice(header.bodyStart).replaceAll('\r\n', '\n').trim());
}

/** The skill and all that it attaches, directly or not, each once. */
export function withAttachments(snapshot: Snapshot, skill: Skill): Skill[] {
  const reached = new Set([skill]);
  for (const each of reached)
    for (const { target } of attachmentsOf(snapshot, each)) if (target) reached.add(target);
  return [...reached];
}

export function describeCost(snapshot: Snapshot, skill: Skill): string {
  const skills = withAttachments(snapshot, skill);
  const alone = describeTokens(tokensOfBody(skill));
  const total = skills.reduce((sum, each) => sum + tokensOfBody(each), 0);
  return skills.length === 1
    ? alone
    : `${alone}, ${describeTokens(total).replace(/ \w+$/, '')} with attachments`;
}
