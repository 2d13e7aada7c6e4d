import { HOST_IDS, HOST_NAMES, type HostId } from '../../shared/hosts.ts';
import type { Snapshot } from '../catalog/snapshot.ts';
import { HOSTS } from '../lint/hosts/index.ts';
import { placementOf } from '../lint/hosts/placement.ts';
import { indexedSurvey, type Standing } from '../lint/hosts/survey.ts';
import { declaredNameOf } from '../lint/rules/name/names.ts';
import { bullets, paragraph, strong, ticked, type Markup } from '../syntax/markup.ts';
import type { Skill } from '../syntax/skill.ts';
import { displayPath } from './describe.ts';

const LISTINGS = {
  shortened: 'the model sees only the start of its description',
  'name-only': "its description is past the budget of the model's list",
  'left-out': "it is past the budget of the model's list",
};

/** Which agents load a skill, and why the others do not. */
export function describeHosts(snapshot: Snapshot, skill: Skill): Markup {
  const survey = indexedSurvey(snapshot);
  const rows = HOST_IDS.map((id) => {
    const standing = survey(id, skill);
    const remarks = remarksOn(snapshot, id, standing).join('; ');
    const isRenamed = standing.loaded && standing.name !== declaredNameOf(skill);
    const loads = isRenamed ? `loads it as \`${standing.name}\`` : 'loads it';
    const outcome = standing.loaded ? loads : standing.isUncertain ? 'may load it' : 'does not load it';
    return [strong(hostLabel(id)), ...ticked(` ${outcome}${remarks && `: ${remarks}`}`)];
  });
  return [
    paragraph(placementOf(snapshot, skill.path) ? 'Where it lies:' : 'Once it is installed:'),
    bullets(rows),
  ];
}

/** `Codex 0.177.4`. */
export function hostLabel(id: HostId): string {
  const { version, evidence } = HOSTS[id];
  return `${HOST_NAMES[id]} ${version}${evidence === 'documented' ? ' (as documented)' : ''}`;
}

/** Why an agent drops a skill, or what is amiss although it loads it. Each is a clause. */
export function remarksOn(snapshot: Snapshot, id: HostId, standing: Standing): string[] {
  const { clash, listed } = standing;
  const other = clash && `\`${displayPath(snapshot, clash.other.path)}\``;
  const clashes = {
    wins: `it hides ${other}, which has the same name`,
    loses: `${other} has the same name and wins`,
    varies: `${other} has the same name, and which one is kept varies`,
    'both-kept': `${other} has the same name, and both are kept`,
  };
  if (!standing.loaded) return [clash ? clashes[clash.outcome] : standing.reason];
  const isAsUsual =
    listed === undefined ||
    listed === 'whole' ||
    (listed === 'name-only' && HOSTS[id].budget?.listsNamesOnly);
  return [
    clash && clashes[clash.outcome],
    standing.hiddenBecause && `the model is not told of it, because ${standing.hiddenBecause}`,
    !isAsUsual && LISTINGS[listed],
  ].filter((remark) => typeof remark === 'string');
}
