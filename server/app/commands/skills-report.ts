import type { CatalogEntry } from '../../catalog/catalog.ts';
import { compareCodePoints } from '../../catalog/paths.ts';
import { cutTo } from '../../catalog/roster-text.ts';
import type { Snapshot } from '../../catalog/snapshot.ts';
import { describeSkill, displayPath, gateLabel } from '../../ide/describe.ts';
import { lintDocument } from '../../lint/lint.ts';
import { code, heading, paragraph, ticked } from '../../syntax/markup.ts';
import type { Report, ReportAction, ReportRow, ReportSection } from '../../syntax/report.ts';
import type { Skill } from '../../syntax/skill.ts';
import { rangeOf } from '../positions.ts';
import type { Workspace } from '../workspace.ts';

const DESCRIPTION_WIDTH = 50;

export function skillsReport(workspace: Workspace): Report {
  const snapshot = workspace.snapshot();
  const { entries, unloadable } = snapshot.catalog;
  const rows = entries.toSorted((a, b) => compareCodePoints(a.name, b.name)).map(rowOf);
  const broken = unloadable.map(({ path }) => ({
    cells: [code(displayPath(snapshot, path))],
    actions: [{ title: 'Open it', command: 'open', input: { path } }],
  }));
  const disabled = entries.filter(({ isEnabled }) => !isEnabled).length;
  const lead =
    rows.length > 0
      ? `${rows.length - disabled} enabled, ${disabled} disabled. To act on one, write \`/skills help|enable|disable NAME\`.`
      : 'There is none. Put one at `.agents/skills/NAME/SKILL.md`, or run `skillwright new NAME`.';
  return {
    name: 'skills',
    title: 'Skills',
    sections: [
      { markup: [paragraph(...ticked(lead))] },
      ...(rows.length > 0 ? [{ columns: ['Skill', 'State', 'Origin', 'Description'], rows }] : []),
      ...(broken.length > 0 ? [{ columns: ['Does not load'], rows: broken }] : []),
    ],
    actions: [{ title: 'Refresh', command: 'skills' }],
    refresh: () => skillsReport(workspace),
  };
}

/** By source, as its name may change while the report is open. */
export function skillReport(workspace: Workspace, source: string): Report {
  const snapshot = workspace.snapshot();
  const entry = snapshot.catalog.bySource(source);
  const back = { title: 'List all skills', command: 'skills' };
  if (!entry) {
    const sections = [{ markup: [paragraph('It is gone, or no longer loads.')] }];
    return { name: 'skill-help', title: 'Skill', sections, actions: [back] };
  }
  const { name, skill } = entry;
  // A hover leads with the name, which here is the title.
  const [, ...about] = describeSkill(snapshot, skill);
  return {
    name: 'skill-help',
    title: name,
    sections: [{ markup: about }, ...fieldsOf(skill), ...findingsOf(snapshot, skill)],
    actions: [...actionsOn(entry), back],
    refresh: () => skillReport(workspace, source),
  };
}

function rowOf(entry: CatalogEntry): ReportRow {
  const { name, root, skill } = entry;
  const description = cutTo(skill.metadata.description.replace(/\s+/g, ' '), DESCRIPTION_WIDTH);
  return {
    cells: [code(name), stateOf(entry), root.origin, description],
    actions: [
      ...actionsOn(entry),
      { title: `Explain ${name}`, command: 'skills', input: { arguments: `help ${name}` } },
    ],
  };
}

function stateOf({ isEnabled, skill: { metadata } }: CatalogEntry): string {
  return isEnabled ? (gateLabel(metadata) ?? 'enabled') : 'disabled';
}

function actionsOn({ name, skill, isEnabled }: CatalogEntry): ReportAction[] {
  const [title, command] = isEnabled ? ['Disable', 'disable'] : ['Enable', 'enable'];
  return [
    { title: `${title} ${name}`, command, input: { name } },
    { title: `Open ${name}`, command: 'open', input: { path: skill.path } },
  ];
}

function fieldsOf({ metadata }: Skill): ReportSection[] {
  const { model, effort, agent, allowedTools, paths } = metadata;
  const fields = { model, effort, agent, 'allowed-tools': allowedTools.map(({ text }) => text), paths };
  const rows = Object.entries(fields)
    .map(([key, value]) => [key, [value ?? []].flat().join(', ')] as const)
    .filter(([, value]) => value !== '')
    .map(([key, value]) => ({ cells: [key, code(value)] }));
  return rows.length > 0 ? [{ columns: ['Field', 'Value'], rows }] : [];
}

function findingsOf(snapshot: Snapshot, { path, file }: Skill): ReportSection[] {
  const document = snapshot.documentAt(path);
  const findings = (document ? lintDocument(snapshot, document) : []).map(({ span, message }) => {
    const { line } = rangeOf(file, span).start;
    return {
      markup: [paragraph(`Line ${line + 1}: `, ...ticked(message))],
      actions: [{ title: `Open line ${line + 1}`, command: 'open', input: { path, line } }],
    };
  });
  return findings.length > 0 ? [{ markup: [heading(2, 'Findings')] }, ...findings] : [];
}
