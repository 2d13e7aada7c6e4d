import { failure, type Failure } from '../../../shared/failure.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { describeHosts } from '../../ide/describe-hosts.ts';
import { displayPath } from '../../ide/describe.ts';
import { usersOf } from '../../ide/references/search.ts';
import { describeTokens, tokensOfBody, withAttachments } from '../../ide/token-cost.ts';
import { code, heading, paragraph, strong } from '../../syntax/markup.ts';
import type { ReportAction, ReportSection } from '../../syntax/report.ts';
import type { Skill } from '../../syntax/skill.ts';
import { rangeOf } from '../positions.ts';
import type { CommandContext } from './context.ts';

const USES = { attachment: 'attaches it', prose: 'names it', mention: 'invokes it', link: 'links to it' };

/** The facts behind a skill's code lens. */
export async function showSkill({ workspace, path, ui }: CommandContext): Promise<{ ok: true } | Failure> {
  const snapshot = workspace.snapshot();
  const document = path === undefined ? undefined : snapshot.documentAt(path);
  if (!document || !('skill' in document)) return failure('invalid-input', 'Open a skill first.');
  const { skill } = document;
  const sections = [agentsOf, costOf, usesOf].flatMap((part) => part(snapshot, skill));
  await ui.showReport({ name: 'skill', title: snapshot.nameOf(skill), sections });
  return { ok: true };
}

function agentsOf(snapshot: Snapshot, skill: Skill): ReportSection[] {
  return [{ markup: [heading(2, 'Agents'), ...describeHosts(snapshot, skill)] }];
}

function costOf(snapshot: Snapshot, skill: Skill): ReportSection[] {
  const skills = withAttachments(snapshot, skill);
  const rows = skills.map((each) => ({
    cells: [code(snapshot.nameOf(each)), describeTokens(tokensOfBody(each))],
    actions: [toOpen(snapshot, each.path)],
  }));
  const total = describeTokens(skills.reduce((sum, each) => sum + tokensOfBody(each), 0));
  return [
    {
      markup: [
        heading(2, 'Cost'),
        paragraph('An estimate, without arguments, the output of injections and bundled files.'),
      ],
    },
    {
      columns: ['Skill', 'Body'],
      rows: skills.length > 1 ? [...rows, { cells: [strong('In all'), total] }] : rows,
    },
  ];
}

function usesOf(snapshot: Snapshot, skill: Skill): ReportSection[] {
  const rows = usersOf(snapshot, skill).map(({ kind, file, span }) => {
    const { line } = rangeOf(file, span).start;
    return {
      cells: [code(`${displayPath(snapshot, file.path)}:${line + 1}`), USES[kind]],
      actions: [toOpen(snapshot, file.path, line)],
    };
  });
  const none = { markup: [paragraph('No other skill, guide or composer refers to it.')] };
  return [{ markup: [heading(2, 'Users')] }, rows.length > 0 ? { columns: ['File', 'Use'], rows } : none];
}

function toOpen(snapshot: Snapshot, path: string, line?: number): ReportAction {
  return { title: `Open ${displayPath(snapshot, path)}`, command: 'open', input: { path, line } };
}
