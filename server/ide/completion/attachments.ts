import { skillsInReach, spellingOf } from '../../catalog/resolve.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import type { Skill } from '../../syntax/skill.ts';
import { isEscaped, lineAround, spanHolding } from '../../syntax/span.ts';
import { describeSkill } from '../describe.ts';
import { bestMatches, type Completion, type Completions } from './completions.ts';

/** Names after `!$`, each spelled so that it means that skill from here. */
export function completeAttachment(snapshot: Snapshot, from: Skill, offset: number): Completions | undefined {
  const { text } = from;
  const line = lineAround(text, offset);
  const typed = /!\$([\w.:-]*)$/.exec(text.slice(line.start, offset))?.[1];
  if (typed === undefined || offset < from.header.bodyStart) return undefined;
  const start = offset - typed.length;
  if (isEscaped(text, start - 2) || spanHolding(from.markdown.code, start - 2)) return undefined;

  const prefix = typed.slice(0, typed.lastIndexOf(':') + 1);
  const others = skillsInReach(snapshot, from).filter(
    (skill) => skill.source !== from.source && snapshot.isEnabled(skill),
  );
  const { matches, isIncomplete } = bestMatches(others, (skill) => snapshot.nameOf(skill), typed);
  const items = new Map<string, Completion>();
  for (const skill of matches) {
    const label = prefix ? snapshot.nameOf(skill) : spellingOf(snapshot, from, skill);
    if (label === undefined) continue;
    const documentation = (): ReturnType<typeof describeSkill> => describeSkill(snapshot, skill);
    items.set(label, { label, kind: 'skill', detail: snapshot.rootOf(skill.path)?.origin, documentation });
  }
  const rest = /^[a-z0-9-]*/.exec(text.slice(offset, line.end))?.[0] ?? '';
  return { span: { start, end: offset + rest.length }, items: [...items.values()], isIncomplete };
}
