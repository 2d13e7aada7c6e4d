import { attachmentsOf } from '../../../catalog/graph.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { memoize } from '../../../syntax/memo.ts';
import { audienceOf, hostsDo } from '../../hosts/audience.ts';
import { exampleSkill, type Rule } from '../../rule.ts';
import { entryAt, markOf } from '../header/entries.ts';

const SWITCHES = ['user-invocable: false', 'disable-model-invocation: true'];

const attachedSources = memoize((snapshot: Snapshot) => {
  const candidates = snapshot.allSkills.flatMap((skill) =>
    attachmentsOf(snapshot, skill).flatMap((each) => each.candidates),
  );
  return new Set(candidates.map(({ source }) => source));
});

export const unreachableSkill: Rule = {
  id: 'unreachable-skill',
  level: 'error',
  summary: 'Neither the user nor the model may invoke the skill, and no skill attaches it.',
  explanation:
    '`user-invocable: false` leaves a skill to the model, and `disable-model-invocation: true` leaves it to the user. With both, only a `!$name` declaration in another skill can bring it in.\n\nRemove one of the two keys, or attach the skill.',
  bad: { 'skills/house-style/SKILL.md': exampleSkill('house-style', 'Use short sentences.', ...SWITCHES) },
  good: {
    'skills/house-style/SKILL.md': exampleSkill(
      'house-style',
      'Use short sentences.',
      'user-invocable: false',
    ),
  },
  needsIndex: true,
  *skill(skill, snapshot) {
    if (skill.metadata.userInvocable || skill.metadata.modelInvocable) return;
    const [user, model] = [entryAt(skill, 'user-invocable'), entryAt(skill, 'disable-model-invocation')];
    if (!user || !model || attachedSources(snapshot).has(skill.source)) return;
    const hosts = audienceOf(snapshot, skill).filter((id) => id === 'copilot' || id === 'claude');
    const outcome = hosts.length > 0 ? hostsDo(hosts, 'offer', 'it to nobody') : 'skillwright never uses it';
    const [first, last] = user.keySpan.start < model.keySpan.start ? [user, model] : [model, user];
    yield {
      span: { start: last.keySpan.start, end: markOf(skill, last).end },
      message: `Neither the user nor the model may invoke this skill and no skill attaches it, so ${outcome}.`,
      help: 'Remove `user-invocable` or `disable-model-invocation`.',
      hosts,
      related: [{ file: skill.file, span: first.keySpan, message: 'This shuts the other way in' }],
    };
  },
};
