import type { HostId } from '../../../../shared/hosts.ts';
import type { BodyNode } from '../../../syntax/body.ts';
import { FIELDS } from '../../../syntax/fields.ts';
import { audienceOf, hostsDo, isNamed } from '../../hosts/audience.ts';
import { sidecarOf } from '../../hosts/sidecar.ts';
import { exampleSkill, type Rule } from '../../rule.ts';
import { EXAMPLE_PATH, hasFields } from '../header/entries.ts';

/** Where one of these is ignored, the skill still does the same. */
const HARMLESS_KEYS = new Set(['argument-hint', 'display-name']);

export const nonPortable: Rule = {
  id: 'non-portable',
  level: 'off',
  summary: 'The skill uses a key or syntax that an agent ignores.',
  explanation:
    'Only `name` and `description` work everywhere. Most other keys are read by Claude Code alone, and Codex, Gemini CLI and pi send the body as it stands, with `$ARGUMENTS` and injections as plain text.\n\nName the agents that you support under `hosts`, and say in prose what they cannot do for you. With none named, all are judged. Each kind of syntax is reported once for a file.',
  bad: { [EXAMPLE_PATH]: exampleSkill('release', 'Write the notes for $ARGUMENTS.', 'context: fork') },
  good: { [EXAMPLE_PATH]: exampleSkill('release', 'Write the notes for the version that the user names.') },
  *skill(skill, snapshot) {
    const judged = audienceOf(snapshot, skill).filter(
      (id) => isNamed(snapshot, id) || !snapshot.settings.hosts?.length,
    );
    const lacking = (supporting: readonly HostId[]): HostId[] =>
      judged.filter((id) => !supporting.includes(id));
    for (const { key, keySpan } of hasFields(skill) ? skill.header.entries : []) {
      const field = FIELDS.get(key);
      if (!field || HARMLESS_KEYS.has(key) || (field.definedBy === 'format' && field.hosts.length === 0))
        continue;
      const isInSidecar =
        key === 'disable-model-invocation' && sidecarOf(snapshot, skill)?.allowsImplicit === false;
      // Copilot CLI checks the type of `allowed-tools`, so it may well act on it.
      const alsoRead: HostId[] = isInSidecar ? ['codex'] : key === 'allowed-tools' ? ['copilot'] : [];
      const hosts = lacking([...field.hosts, ...alsoRead]);
      if (hosts.length > 0)
        yield { span: keySpan, message: `${hostsDo(hosts, 'ignore', `\`${key}\``)}.`, hosts };
    }
    const seen = new Set<string>();
    for (const node of skill.body.nodes) {
      const syntax = syntaxOf(node, skill.metadata.declaresArguments);
      const hosts = syntax && !seen.has(syntax.what) ? lacking(syntax.hosts) : [];
      if (!syntax || hosts.length === 0) continue;
      seen.add(syntax.what);
      yield {
        span: node.span,
        message: `${hostsDo(hosts, 'send', `this ${syntax.what} to the model as plain text`)}.`,
        hosts,
      };
    }
  },
};

/** What a node is called, and the agents that act on it. */
function syntaxOf(node: BodyNode, declaresArguments: boolean): { what: string; hosts: HostId[] } | undefined {
  if (node.kind === 'text') return undefined;
  if (node.kind === 'declaration') return { what: 'attachment', hosts: [] };
  if (node.kind === 'injection') {
    if (node.language === 'elisp') return { what: 'Elisp injection', hosts: [] };
    return node.isFenced
      ? { what: 'fenced injection', hosts: ['claude'] }
      : { what: 'injection', hosts: ['opencode', 'claude'] };
  }
  if (node.form === 'variable')
    return { what: 'variable', hosts: node.text.includes('CLAUDE_') ? ['claude'] : [] };
  if (node.form === 'named' || node.form === 'indexed')
    return { what: `${node.form} argument`, hosts: ['claude'] };
  const isMeant = node.form === 'all' || (declaresArguments && !node.looksLiteral);
  return isMeant ? { what: 'placeholder', hosts: ['opencode', 'copilot', 'claude'] } : undefined;
}
