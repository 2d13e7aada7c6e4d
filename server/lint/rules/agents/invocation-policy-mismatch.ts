import type { Skill } from '../../../syntax/skill.ts';
import { lineEndOf, spanAt } from '../../../syntax/span.ts';
import { entryOf } from '../../../syntax/yaml.ts';
import { audienceOf, hostsDo, isNamed } from '../../hosts/audience.ts';
import { POLICY_KEY, sidecarOf, sidecarPathOf, type Sidecar } from '../../hosts/sidecar.ts';
import { offerToReplace, type Offer, type Rule } from '../../rule.ts';
import { entryAt, exampleFields, hasFields, nameMarkOf } from '../header/entries.ts';
import { sidecarProblems } from './sidecar-invalid.ts';

const KEY = 'disable-model-invocation';
const POLICY = `policy:\n  ${POLICY_KEY}: false\n`;
const SIDECAR = 'skills/release/agents/openai.yaml';

export const invocationPolicyMismatch: Rule = {
  id: 'invocation-policy-mismatch',
  level: 'warning',
  summary: 'The header and `agents/openai.yaml` disagree on whether the model may invoke the skill.',
  explanation:
    'Codex ignores `disable-model-invocation` and reads `policy.allow_implicit_invocation` from `agents/openai.yaml`, which other agents ignore in turn. A skill that is meant for the user alone needs both.\n\nMake the two agree. This is reported only where that file exists, or `hosts` names Codex.',
  bad: { ...exampleFields(`${KEY}: true`), [SIDECAR]: 'interface:\n  display_name: Release\n' },
  good: { ...exampleFields(`${KEY}: true`), [SIDECAR]: `interface:\n  display_name: Release\n${POLICY}` },
  *skill(skill, snapshot) {
    const sidecar = sidecarOf(snapshot, skill);
    if (!(sidecar || isNamed(snapshot, 'codex')) || !hasFields(skill)) return;
    if (skill.metadata.modelInvocable === (sidecar?.allowsImplicit ?? true)) return;
    if (sidecar && sidecarProblems(sidecar).length > 0) return;
    const audience = audienceOf(snapshot, skill);
    const entry = entryAt(skill, KEY);
    const related = sidecar && [
      {
        file: sidecar.file,
        span: sidecar.policy?.keySpan ?? spanAt(0, 0),
        message: 'Codex reads the policy here',
      },
    ];
    if (entry && !skill.metadata.modelInvocable && audience.includes('codex')) {
      yield {
        span: entry.keySpan,
        message: 'Codex ignores this key, and offers the skill to the model all the same.',
        help: `Set \`policy.${POLICY_KEY}: false\` in \`agents/openai.yaml\`.`,
        hosts: ['codex'],
        related,
        offers: forbidInSidecar(skill, sidecar),
      };
    }
    const hosts = audience.filter((id) => id === 'copilot' || id === 'pi' || id === 'claude');
    if (!skill.metadata.modelInvocable || hosts.length === 0) return;
    const line = `${KEY}: true${lineEndOf(skill.text)}`;
    yield {
      span: entry?.keySpan ?? nameMarkOf(skill),
      message: `Only Codex reads the manual-only policy in \`agents/openai.yaml\`, so ${hostsDo(hosts, 'offer', 'the skill to the model')}.`,
      help: `Set \`${KEY}: true\` here too.`,
      hosts,
      related,
      offers: entry
        ? []
        : [offerToReplace(`Add \`${KEY}: true\``, skill.file, spanAt(skill.header.span.end, 0), line)],
    };
  },
};

function forbidInSidecar(skill: Skill, sidecar: Sidecar | undefined): Offer[] {
  const title = 'Forbid implicit invocation in `agents/openai.yaml`';
  if (!sidecar) return [{ title, changes: [{ kind: 'create', path: sidecarPathOf(skill), text: POLICY }] }];
  const { file, policy } = sidecar;
  const flag = entryOf(policy?.value, POLICY_KEY)?.value;
  if (flag) return [offerToReplace(title, file, flag.span, 'false')];
  if (policy || file.text.trimStart().startsWith('{')) return [];
  const lines = (/[^\n]$/.test(file.text) ? `\n${POLICY}` : POLICY).replaceAll('\n', lineEndOf(file.text));
  return [offerToReplace(title, file, spanAt(file.text.length, 0), lines)];
}
