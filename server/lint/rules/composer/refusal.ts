import { expandGraph } from '../../../catalog/graph.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { readComposer } from '../../../plan/composer.ts';
import type { Mention } from '../../../plan/mentions.ts';
import type { Skill } from '../../../syntax/skill.ts';
import { FILE_START } from '../../../syntax/span.ts';
import type { TextFile } from '../../../syntax/text-file.ts';
import type { Finding } from '../../rule.ts';

/** A rule's check for composers: the planner's refusal of the draft, where it has this code. */
export function refusalInDraft(code: string): (file: TextFile, snapshot: Snapshot) => Finding[] {
  return (file, snapshot) => {
    if (!snapshot.isIndexed) return [];
    const { plan, mentions, inFile } = readComposer(snapshot, file);
    const planned = plan();
    if (planned.ok || planned.error.code !== code) return [];
    const { span = FILE_START } = culprit(snapshot, mentions, code) ?? {};
    return [{ span: inFile(span), message: `${planned.error.message} This draft cannot be sent.` }];
  };
}

/** The first mention that fails by itself. Where only the whole does, the last skill to join it. */
function culprit(snapshot: Snapshot, mentions: readonly Mention[], code: string): Mention | undefined {
  const firsts = new Map<Skill, Mention>();
  for (const mention of mentions) {
    if (mention.state !== 'available' || firsts.has(mention.skill)) continue;
    firsts.set(mention.skill, mention);
    const alone = expandGraph(snapshot, [{ skill: mention.skill, arguments: '' }], 'user');
    if (!alone.ok && alone.error.code === code) return mention;
  }
  return [...firsts.values()].at(-1);
}
