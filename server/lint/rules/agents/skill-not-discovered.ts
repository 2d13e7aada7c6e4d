import path from 'node:path';
import type { Files } from '../../../catalog/files.ts';
import { groupBy } from '../../../catalog/group.ts';
import { isWithin, relativePath } from '../../../catalog/paths.ts';
import type { RepositoryScan } from '../../../catalog/repository-scan.ts';
import type { Snapshot } from '../../../catalog/snapshot.ts';
import { memoize } from '../../../syntax/memo.ts';
import { SKILL_FILE_NAME, type Skill } from '../../../syntax/skill.ts';
import { lineAround } from '../../../syntax/span.ts';
import { audienceOf, hostsDo, severityFor } from '../../hosts/audience.ts';
import { HOSTS } from '../../hosts/index.ts';
import { isObjection } from '../../hosts/parsers.ts';
import { liesInSkill, nearRootOf, placementOf } from '../../hosts/placement.ts';
import { findAs } from '../../hosts/verdict.ts';
import { exampleSkill, type Finding, type Rule } from '../../rule.ts';
import { isLoose } from '../header/entries.ts';
import { isTemplate } from '../name/names.ts';

/** A file that becomes a link makes a new scan, so the links are picked out once for each. */
const linksIn = memoize((files: Files) =>
  memoize(({ paths }: RepositoryScan) => paths.skill.filter((file) => files.kindOf(file) === 'link')),
);
const linksByTarget = memoize(({ files, repositoryScan }: Snapshot) =>
  groupBy(linksIn(files)(repositoryScan()), (link) => files.realPath(link)),
);

export const skillNotDiscovered: Rule = {
  id: 'skill-not-discovered',
  level: 'warning',
  summary: 'The skill is in a folder that an agent searches, but where the search does not reach.',
  explanation:
    "Gemini CLI and Claude Code look only at `ROOT/NAME/SKILL.md`, so a category folder hides a skill from them. Most agents skip hidden folders and loose files such as `ROOT/NAME.md`, some skip a skill inside another, and Codex skips a SKILL.md that is a link.\n\nPut the skill's folder directly in the root, or link to the folder from there. This is an error where no agent finds the skill, or one that `hosts` names does not. Near misses of a root, such as `.claude/skill` or a plugin's `.claude-plugin/skills`, are reported too. A repository's own `skills/` folder may have any layout.",
  bad: { '.claude/skills/finance/invoices/SKILL.md': exampleSkill('invoices', 'Sort them by due date.') },
  good: { '.claude/skills/invoices/SKILL.md': exampleSkill('invoices', 'Sort them by due date.') },
  *skill(skill, snapshot) {
    yield* besideARoot(skill, snapshot);
    yield* undiscovered(skill, snapshot);
    // A link to a skill of the repository is not linted itself.
    for (const file of linksByTarget(snapshot).get(skill.path) ?? []) {
      const link = snapshot.skillAt(file);
      for (const finding of link ? undiscovered(link, snapshot) : [])
        yield {
          ...finding,
          message: `${relativePath(snapshot.project, file)} links here. ${finding.message}`,
        };
    }
  },
};

function* besideARoot(skill: Skill, snapshot: Snapshot): Generator<Finding> {
  const written = nearRootOf(snapshot, skill.path);
  if (!written || snapshot.catalog.bySource(skill.source)) return;
  const isPlugins = written.startsWith('.claude-plugin');
  yield {
    span: lineAround(skill.text, 0),
    message: `No agent looks for skills in \`${written}\`${written.endsWith('/Skills') ? ' on Linux' : ''}.`,
    help: isPlugins
      ? "Move `skills` to the plugin's top folder, beside `.claude-plugin`."
      : `Rename the folder to \`${path.posix.dirname(written)}/skills\`.`,
    severity: 'error',
  };
}

function* undiscovered(skill: Skill, snapshot: Snapshot): Generator<Finding> {
  const placement = placementOf(snapshot, skill.path);
  if (!placement || skill.file.fault || (skill.loadFault === 'file-name' && !isLoose(skill))) return;
  const { root, rootFolder, parts } = placement;
  const searching = audienceOf(snapshot, skill).filter((id) => HOSTS[id].roots.includes(root));
  const misses = searching.flatMap((id) => {
    const found = findAs(id, snapshot, skill);
    return isObjection(found) ? [{ id, reason: found.reason }] : [];
  });
  if (misses.length === 0 || isTemplate(snapshot, skill)) return;
  // An agent's own hidden skills, samples that a skill bundles and a plugin's skills are not for the search.
  const isSample =
    liesInSkill(snapshot, placement) &&
    parts.slice(0, -2).some((part) => /^(?:examples?|fixtures?|tests?|references?)$/.test(part));
  const plugin = snapshot.pluginOf(skill.path);
  if (parts[0] === '.system' || isSample || (plugin && isWithin(rootFolder, plugin.folder))) return;

  const hosts = misses.map(({ id }) => id);
  const sentences = Array.from(
    groupBy(misses, ({ reason }) => reason),
    ([reason, group]) =>
      `${hostsDo(
        group.map(({ id }) => id),
        'overlook',
        'the skill',
      )}: ${reason}.`,
  );
  const name = (isLoose(skill) ? path.parse(skill.path).name : path.basename(skill.folder)).replace(
    /^\.+/,
    '',
  );
  const folder = path.join(rootFolder, skill.metadata.name ?? name);
  const isLink = snapshot.files.kindOf(skill.path) === 'link';
  const isFree = !isLink && !snapshot.files.kindOf(folder) && parts.length > (isLoose(skill) ? 0 : 1);
  const place = `${root}/${path.basename(folder)}/${SKILL_FILE_NAME}`;
  const change = isLoose(skill)
    ? { from: skill.path, to: path.join(folder, SKILL_FILE_NAME) }
    : { from: skill.folder, to: folder };
  yield {
    span: lineAround(skill.text, 0),
    message: sentences.join(' '),
    help: isLink
      ? 'Link the folder instead of the file.'
      : skill.folder === folder && !isLoose(skill)
        ? undefined
        : `Move it to \`${place}\`.`,
    severity: hosts.length === searching.length ? 'error' : severityFor(snapshot, hosts),
    hosts,
    offers: isFree ? [{ title: `Move to \`${place}\``, changes: [{ kind: 'rename', ...change }] }] : [],
  };
}
