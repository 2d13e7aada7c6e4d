import type { SlashInput } from '../../../shared/commands/command.ts';
import type { Failure } from '../../../shared/failure.ts';
import { unknownSkill } from '../../catalog/unknown-skill.ts';
import { wordCompletions, type Completion } from '../../ide/completion/completions.ts';
import { describeSkill } from '../../ide/describe.ts';
import type { Workspace } from '../workspace.ts';
import type { CommandContext } from './context.ts';
import { setEnabled } from './enable.ts';
import { skillReport, skillsReport } from './skills-report.ts';
import { usageFailure, wordsOf } from './slash.ts';

const VERBS = {
  list: 'List the skills',
  help: 'Explain a skill',
  enable: 'Enable a skill in this workspace',
  disable: 'Disable a skill in this workspace',
};

export async function skills(context: CommandContext, input: SlashInput): Promise<{ ok: true } | Failure> {
  const { workspace, ui } = context;
  const [problem] = workspace.configuration.problems;
  if (problem) return problem;
  const [verb = 'list', typed, ...rest] = wordsOf(input);
  if (!Object.hasOwn(VERBS, verb) || rest.length > 0 || (verb === 'list') !== (typed === undefined))
    return usageFailure('skills');
  if (typed === undefined) {
    await ui.showReport(skillsReport(workspace));
    return { ok: true };
  }
  const name = typed.replace(/^\$/, '');
  if (verb !== 'help') {
    const result = await setEnabled(context, name, verb === 'enable');
    if (result.ok) ui.tell(`${name} is ${verb}d in this workspace.`);
    return result;
  }
  const { catalog } = workspace.snapshot();
  const entry = catalog.byName(name);
  if (!entry) return unknownSkill(catalog, name);
  await ui.showReport(skillReport(workspace, entry.skill.source));
  return { ok: true };
}

export function skillsCandidates(workspace: Workspace, [verb, ...rest]: readonly string[]): Completion[] {
  if (verb === undefined) return wordCompletions(VERBS);
  if (rest.length > 0) return [];
  const snapshot = workspace.indexedSnapshot();
  return snapshot.catalog.entries
    .filter(({ isEnabled }) => verb === 'help' || verb === (isEnabled ? 'disable' : 'enable'))
    .map(({ name, skill, root }) => ({
      label: name,
      kind: 'skill',
      detail: root.origin,
      documentation: () => describeSkill(snapshot, skill),
    }));
}
