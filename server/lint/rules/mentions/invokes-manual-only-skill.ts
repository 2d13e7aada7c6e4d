import { listHosts, type HostId } from '../../../../shared/hosts.ts';
import { fromFacts } from '../../../catalog/skill-facts.ts';
import { skillsMeantBy } from '../../../catalog/skill-references.ts';
import { fieldOf } from '../../../syntax/header.ts';
import { wordsAround } from '../../../syntax/prose.ts';
import { isInProse, namedSkills, rawNameOf } from '../../../syntax/skill-mentions.ts';
import { FILE_START } from '../../../syntax/span.ts';
import { audienceOf } from '../../hosts/audience.ts';
import { exampleSkill, type Rule } from '../../rule.ts';

const DEPLOY = {
  'skills/deploy/SKILL.md': exampleSkill('deploy', 'Ship it.', 'disable-model-invocation: true'),
};
const HONOURING_HOSTS: readonly HostId[] = ['copilot', 'pi', 'claude'];

const ORDERS =
  /(?:^|[,;:—–)]|\b(?:then|and|first|now|always|must|should)\b|^\W*(?:\d+\.)?)[\s*_]*(?:invoke|run|use|call|load|trigger|start|activate|(?:hand(?: it)? (?:off|over)|delegate|switch) to)(?: the)?(?: skill)?[\s`*]*[$/@]?$|\bhand (?:off|over) to(?: the)?[\s`*]*[$/@]?$/i;
const IS_FOR_THE_USER =
  /\b(?:users?|human|they|them|suggest|recommend|tell|ask|offer|remind|not|never|don't)\b/i;

const manualNames = fromFacts(
  (skill) => (skill.metadata.modelInvocable ? '' : skill.rawName),
  (names) => new Set(names.filter(Boolean)),
);

export const invokesManualOnlySkill: Rule = {
  id: 'invokes-manual-only-skill',
  level: 'warning',
  summary: 'The text tells the agent to invoke a skill that only the user may start.',
  explanation:
    '`disable-model-invocation: true` hides a skill from the model in Claude Code, Copilot CLI and pi. An order to run it is refused, or the agent improvises what the skill might have said.\n\nHave the agent ask the user to run it, or let the model invoke that skill. Only orders are reported, not mentions or advice to pass on.',
  bad: {
    'skills/release/SKILL.md': exampleSkill('release', 'Tag the commit, then run `/deploy`.'),
    ...DEPLOY,
  },
  good: {
    'skills/release/SKILL.md': exampleSkill('release', 'Tag the commit, then ask the user to run `/deploy`.'),
    ...DEPLOY,
  },
  needsIndex: true,
  *body(page, snapshot) {
    const { file, skill } = page;
    const manual = namedSkills(page).filter(({ name }) =>
      manualNames(snapshot.allSkills).has(rawNameOf(name)),
    );
    // A manual skill that names many others is a directory for the user.
    if (
      manual.length === 0 ||
      (!skill.metadata.modelInvocable && new Set(manual.map(({ name }) => name)).size > 4)
    )
      return;
    const hosts = audienceOf(snapshot, skill).filter((host) => HONOURING_HOSTS.includes(host));
    for (const mention of hosts.length > 0 ? manual : []) {
      const { name, span } = mention;
      const targets = skillsMeantBy(snapshot, skill, name);
      const [target] = targets;
      if (!target || targets.some((each) => each.metadata.modelInvocable || each.source === skill.source))
        continue;
      const { before } = wordsAround(file.text, span);
      const isQuotedMessage = before.split(/["“”]/).length % 2 === 0 && !/["“]\W*$/.test(before);
      if (isQuotedMessage) continue;
      const clause = before.split(/[.!?]\W{0,2} /).at(-1) ?? '';
      if (!ORDERS.test(clause) || IS_FOR_THE_USER.test(clause.slice(-60)) || !isInProse(page, mention))
        continue;
      const field = fieldOf(target.header, 'disable-model-invocation')?.value.span ?? FILE_START;
      yield {
        span,
        message: `Only the user may start \`${name}\`, so the agent cannot follow this in ${listHosts(hosts)}.`,
        help: 'Have the agent ask the user to run it, or remove `disable-model-invocation` from that skill.',
        hosts,
        related: [{ file: target.file, span: field, message: 'The model may not invoke this skill' }],
      };
    }
  },
};
