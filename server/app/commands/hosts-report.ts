import path from 'node:path';
import { HOST_IDS, HOST_NAMES, listHosts, type HostId } from '../../../shared/hosts.ts';
import { relativePath } from '../../catalog/paths.ts';
import { hostLabel, remarksOn } from '../../ide/describe-hosts.ts';
import { HOSTS } from '../../lint/hosts/index.ts';
import type { Standing } from '../../lint/hosts/survey.ts';
import { declaredNameOf } from '../../lint/rules/name/names.ts';
import { bullets, code, heading, paragraph, ticked, type Inline } from '../../syntax/markup.ts';
import type { Report, ReportRow, ReportSection } from '../../syntax/report.ts';
import { SKILL_FILE_NAME } from '../../syntax/skill.ts';
import type { HostRow } from '../hosts.ts';

/** A table of skills by agents. A cell points to a numbered reason, so each reason is given once. */
export function hostsReport(rows: readonly HostRow[], currentFolder: string): Report {
  const reasons = new Map<string, { number: number; hosts: Set<HostId> }>();
  const cellOf = (row: HostRow, id: HostId): string => {
    const standing = row.standings[id];
    const numbers = [...namingOf(row, standing), ...remarksOn(row.snapshot, id, standing)].map((remark) => {
      const reason = reasons.get(remark) ?? { number: reasons.size + 1, hosts: new Set() };
      reasons.set(remark, reason);
      reason.hosts.add(id);
      return reason.number;
    });
    const word = standing.loaded ? 'yes' : standing.isUncertain ? 'maybe' : 'NO';
    return numbers.length > 0 ? `${word} (${numbers.join(', ')})` : word;
  };
  const tableRows = rows.map((row): ReportRow => {
    const { path: file, folder } = row.skill;
    const label =
      (path.basename(file) === SKILL_FILE_NAME && relativePath(currentFolder, folder)) ||
      relativePath(currentFolder, file);
    return {
      cells: [code(label), ...HOST_IDS.map((id) => cellOf(row, id))],
      actions: [{ title: `Open ${label}`, command: 'open', input: { path: file } }],
    };
  });
  const totals = HOST_IDS.map(
    (id) => `${rows.filter(({ standings }) => standings[id].loaded).length} of ${rows.length}`,
  );
  const explained = Array.from(reasons, ([remark, { number, hosts }]) =>
    ticked(`(${number}) ${listHosts(HOST_IDS.filter((id) => hosts.has(id)))}: ${remark}.`),
  );
  return {
    name: 'hosts',
    title: 'What each agent loads',
    sections: [
      {
        columns: ['Skill', ...HOST_IDS.map((id) => HOST_NAMES[id])],
        rows: rows.length > 1 ? [...tableRows, { cells: ['Loaded', ...totals] }] : tableRows,
      },
      ...listed('Reasons', explained),
      ...listed('Notes', notesOn(rows).map(ticked)),
      { markup: [paragraph(`Modelled on ${HOST_IDS.map(hostLabel).join(', ')}.`)] },
    ],
  };
}

function listed(title: string, items: readonly Inline[][]): ReportSection[] {
  return items.length > 0 ? [{ markup: [heading(2, title), bullets(items)] }] : [];
}

function namingOf({ skill, snapshot }: HostRow, standing: Standing): string[] {
  const name = declaredNameOf(skill);
  if (!standing.loaded || standing.name === name) return [];
  const plugin = snapshot.pluginOf(skill.path);
  if (plugin && standing.name === `${plugin.name}:${name}`) return ["its name starts with the plugin's"];
  return [`it is called \`${standing.name}\``];
}

function notesOn(rows: readonly HostRow[]): string[] {
  const hasPublished = rows.some(({ isInstalled }) => !isInstalled);
  const budgets = HOST_IDS.filter((id) =>
    rows.some(({ standings }) => (standings[id].listed ?? 'whole') !== 'whole'),
  );
  return [
    ...(hasPublished
      ? ["A skill outside the agents' folders is judged as if it were installed in one."]
      : []),
    ...budgets.flatMap((id) => HOSTS[id].budget?.summary ?? []),
  ];
}
