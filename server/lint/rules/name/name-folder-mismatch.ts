import path from 'node:path';
import { skillAround } from '../../../catalog/documents.ts';
import { isValidName } from '../../../syntax/metadata.ts';
import { hostsLoading } from '../../hosts/verdict.ts';
import { offerToReplace, type Offer, type Rule } from '../../rule.ts';
import {
  EXAMPLE_DESCRIPTION,
  exampleFields,
  exampleHeader,
  hasFields,
  nameMarkOf,
} from '../header/entries.ts';
import { isTemplate, namesakesOf, ownFolderNameOf } from './names.ts';

export const nameFolderMismatch: Rule = {
  id: 'name-folder-mismatch',
  level: 'warning',
  summary: "The name differs from the name of the skill's folder.",
  explanation:
    'The Agent Skills format requires the two to be equal. Claude Code names the command after the folder, and the other agents after `name`, so instructions that work in one fail in another.\n\nRename either. In an editor, Rename Symbol on the name also updates the skills that refer to it. A skill at the top of a repository or a plugin is not reported.',
  bad: exampleHeader('name: release-notes', EXAMPLE_DESCRIPTION),
  good: exampleFields(),
  // A namesake would be the cause.
  needsIndex: true,
  *skill(skill, snapshot) {
    const { name } = skill.metadata;
    if (
      name === undefined ||
      name === path.basename(skill.folder) ||
      name.startsWith('-') ||
      !hasFields(skill)
    )
      return;
    const folder = ownFolderNameOf(snapshot, skill);
    if (!folder || isTemplate(snapshot, skill) || namesakesOf(snapshot, skill).length > 0) return;
    // A part of another skill is reached through that one, and its name often has the other's as a prefix.
    if (
      skillAround(snapshot.files, path.dirname(skill.folder), snapshot.project) &&
      name.endsWith(`-${folder}`)
    )
      return;
    const span = nameMarkOf(skill);
    const to = path.join(path.dirname(skill.folder), name);
    const offers: Offer[] = [];
    if (isValidName(folder))
      offers.push(offerToReplace(`Change the name to \`${folder}\``, skill.file, span, folder));
    if (!snapshot.files.kindOf(to))
      offers.push({
        title: `Rename the folder to \`${name}\``,
        changes: [{ kind: 'rename', from: skill.folder, to }],
      });
    const isSplit = hostsLoading(snapshot, skill).includes('claude') && !snapshot.pluginOf(skill.path);
    const outcome = isSplit
      ? `so Claude Code calls the skill \`/${folder}\` and other agents \`${name}\``
      : `which the Agent Skills format forbids: agents call the skill \`${name}\`, and tools that go by folder do not`;
    yield {
      span,
      message: `The name differs from the folder \`${folder}\`, ${outcome}.`,
      help: 'Rename the folder or the skill.',
      hosts: isSplit ? ['claude'] : undefined,
      offers,
    };
  },
};
