import path from 'node:path';
import { LIMITS } from '../../../../shared/limits.ts';
import { isValidName } from '../../../syntax/metadata.ts';
import { stringOf } from '../../../syntax/yaml.ts';
import { audienceOf, hostsDo, hostsRejecting } from '../../hosts/audience.ts';
import { isDate } from '../../hosts/fields.ts';
import { HOSTS } from '../../hosts/index.ts';
import { offerToReplace, type Rule } from '../../rule.ts';
import { EXAMPLE_DESCRIPTION, entryAt, exampleFields, exampleHeader, markOf } from '../header/entries.ts';
import { isTemplate, ownFolderNameOf, slugOf } from './names.ts';

export const nameFormat: Rule = {
  id: 'name-format',
  level: 'error',
  summary: 'The name is not up to 64 lower-case letters, digits and hyphens.',
  explanation:
    'Agents treat any other name differently. Copilot CLI turns blanks into hyphens and drops a name with brackets or accents, Gemini CLI rewrites `:` and `/`, and Codex drops one of more than 64 characters. So one skill goes by several names, or none.\n\nUse the name of the folder. A title belongs in the heading, or in `display-name`. Capitals and underscores alone are a warning, as every observed agent loads them.',
  bad: exampleHeader('name: Release Notes', EXAMPLE_DESCRIPTION),
  good: exampleFields(),
  *skill(skill, snapshot) {
    const entry = entryAt(skill, 'name');
    const name = stringOf(entry?.value);
    if (!entry || !name?.trim() || isDate(entry.value) || (isValidName(name) && !name.startsWith('-')))
      return;
    const audience = audienceOf(snapshot, skill);
    const isOnlyALabel = audience.every((id) => id === 'claude');
    if ((isOnlyALabel && skill.loadFault !== 'name') || isTemplate(snapshot, skill)) return;

    const dropping = hostsRejecting(snapshot, skill, 'name');
    const found = { folder: path.basename(skill.folder), skill, snapshot };
    const fields = { text: skill.text, root: skill.header.loaded.root };
    const renaming = audience
      .filter((id) => id !== 'claude' && !dropping.includes(id))
      .map((id) => ({ id, seen: HOSTS[id].identify(fields, found).name }))
      .filter(({ seen }) => !seen.endsWith(name));
    const outcomes = [
      ...(dropping.length > 0 ? [hostsDo(dropping, 'drop', 'the skill')] : []),
      ...renaming.map(({ id, seen }) => hostsDo([id], 'call', `it \`${seen}\``)),
      ...(skill.loadFault === 'name' ? ['skillwright does not load it'] : []),
    ];
    const outcome = outcomes.join(', and ') || 'Copilot in VS Code is documented to drop the skill';
    const span = markOf(skill, entry);
    const own = ownFolderNameOf(snapshot, skill) ?? '';
    const better = [...new Set([slugOf(own) === own ? own : '', slugOf(name)])].filter((each) => each !== '');
    yield {
      span,
      message: `The name ${faultOf(name)}, so ${outcome}.`,
      help: better[0] && `Call it \`${better[0]}\`.`,
      severity: outcomes.length > 0 ? 'error' : 'warning',
      hosts: [...dropping, ...renaming.map(({ id }) => id)],
      offers:
        span === entry.keySpan
          ? []
          : better.map((each) => offerToReplace(`Change to \`${each}\``, skill.file, span, each)),
    };
  },
};

function faultOf(name: string): string {
  const { length } = Array.from(name);
  if (length > LIMITS.nameLength) return `has ${length} characters and the limit is ${LIMITS.nameLength}`;
  if (name.startsWith('-')) return 'starts with a hyphen';
  const other = /[^A-Za-z0-9\s-]/u.exec(name)?.[0];
  const faults = [/[A-Z]/.test(name) && 'capitals', /\s/.test(name) && 'blanks', other && `\`${other}\``];
  return `has ${faults
    .filter(Boolean)
    .join(' and ')
    .replace(/ and (?=.* and )/, ', ')}`;
}
