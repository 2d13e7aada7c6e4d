import type { Snapshot } from '../../catalog/snapshot.ts';
import { readsMentions } from '../../plan/slash.ts';
import { draftAt } from '../../syntax/drafts.ts';
import { literalPlaces } from '../../syntax/mentions.ts';
import { lineAround } from '../../syntax/span.ts';
import type { TextFile } from '../../syntax/text-file.ts';
import { bestMatches, type Completion, type Completions } from '../completion/completions.ts';
import { describeSkill } from '../describe.ts';

const TYPED_NAME = /(?<![\p{L}\p{N}_])\$([\w.:-]{0,200})$/u;

/** The skills that a `$` can invoke at this place of a draft. */
export function completeMention(snapshot: Snapshot, file: TextFile, offset: number): Completions | undefined {
  const { text } = file;
  const typed = TYPED_NAME.exec(text.slice(Math.max(offset - 202, 0), offset))?.[1];
  if (typed === undefined) return undefined;
  const start = offset - typed.length;
  const draft = draftAt(file, offset);
  const dollar = start - 1 - draft.span.start;
  if (!readsMentions(draft.text) || literalPlaces(draft.text)(dollar)) return undefined;

  const canFork = draft.text.slice(0, dollar).trim() === '';
  const { matches, isIncomplete } = bestMatches(
    snapshot.catalog.entries,
    ({ name }) => name,
    typed,
    ({ isEnabled, skill: { metadata } }) =>
      isEnabled && metadata.userInvocable && (canFork || metadata.context === 'inline'),
  );
  const [, rest = '', following] =
    /^([\w-]*)(.?)/.exec(text.slice(offset, lineAround(text, offset).end)) ?? [];
  // Without it, the hint that follows would look as if it had been typed.
  const separator = following ? '' : ' ';
  const items = matches.map(({ name, skill, root }): Completion => ({
    label: name,
    kind: 'skill',
    insertText: name + separator,
    detail: skill.metadata.context === 'fork' ? `${root.origin}, fork` : root.origin,
    documentation: () => describeSkill(snapshot, skill),
    binds: skill.source,
  }));
  return { span: { start, end: offset + rest.length }, items, isIncomplete, holdsSkills: true };
}
