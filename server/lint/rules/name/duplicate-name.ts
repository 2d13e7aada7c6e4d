import { relativePath } from '../../../catalog/paths.ts';
import { audienceOf, hostsDo } from '../../hosts/audience.ts';
import { HOSTS } from '../../hosts/index.ts';
import { exampleSkill, offerToReplace, type Rule } from '../../rule.ts';
import { entryAt, hasFields, nameMarkOf } from '../header/entries.ts';
import { declaredNameOf, isTemplate, namesakesOf, ownFolderNameOf, slugOf } from './names.ts';

export const duplicateName: Rule = {
  id: 'duplicate-name',
  level: 'error',
  summary: 'Two skills that are installed together have the same name.',
  explanation:
    'Most agents keep one skill for each name and say nothing of the other. In Gemini CLI and opencode, which one is kept varies from run to run. Codex lists both.\n\nRename one. Only skills of the same root, plugin or parent folder are compared, so copies for different agents are fine.',
  bad: {
    'skills/release/SKILL.md': exampleSkill('release', 'Write the notes.'),
    'skills/hotfix/SKILL.md': exampleSkill('release', 'Patch the last version.'),
  },
  good: {
    'skills/release/SKILL.md': exampleSkill('release', 'Write the notes.'),
    'skills/hotfix/SKILL.md': exampleSkill('hotfix', 'Patch the last version.'),
  },
  needsIndex: true,
  *skill(skill, snapshot) {
    const others = hasFields(skill) ? namesakesOf(snapshot, skill) : [];
    if (!others[0] || isTemplate(snapshot, skill)) return;
    const name = declaredNameOf(skill);
    const hosts = audienceOf(snapshot, skill).filter((id) => HOSTS[id].keeps !== 'all' && id !== 'claude');
    const outcome =
      hosts.length > 0
        ? hostsDo(hosts, 'keep', 'only one of them')
        : 'the name no longer says which is meant';
    const span = nameMarkOf(skill);
    const own = slugOf(ownFolderNameOf(snapshot, skill) ?? '');
    const canRename = own !== '' && own !== name && entryAt(skill, 'name')?.value.span === span;
    yield {
      span,
      message: `${relativePath(snapshot.project, others[0].path)} is also called \`${name}\`, so ${outcome}.`,
      help: canRename ? `Call this one \`${own}\`, as its folder is.` : 'Rename one of them.',
      hosts,
      related: others.map((other) => ({
        file: other.file,
        span: nameMarkOf(other),
        message: 'Has the same name',
      })),
      offers: canRename ? [offerToReplace(`Change to \`${own}\``, skill.file, span, own)] : [],
    };
  },
};
