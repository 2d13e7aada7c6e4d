import { list, PASSED_OVER_BECAUSE, type ListedSkill } from '../../app/commands/list.ts';
import type { Ports } from '../../app/ports.ts';
import { gateLabel } from '../../ide/describe.ts';
import { formatMermaid } from '../formats/mermaid.ts';
import { openContext } from '../open.ts';
import { print, printable, printJson, tell, terminalColours } from '../output.ts';

export interface ListOptions {
  readonly json?: boolean;
  readonly graph?: boolean;
}

export async function runList(ports: Ports, options: ListOptions): Promise<void> {
  const context = await openContext(ports);
  if (options.graph) return print(formatMermaid(context.workspace.snapshot()));
  const listed = list(context);
  if (options.json) return printJson(listed);
  if (listed.skills.length > 0) print(formatTable(listed.skills));
  else
    tell(
      'No skills found. Put one at .agents/skills/NAME/SKILL.md, or add its folder to `roots` in .skillwright/config.json.',
    );
  for (const { path, reason } of listed.passedOver)
    tell(`Passed over ${path}: ${PASSED_OVER_BECAUSE[reason]}.`);
}

function formatTable(skills: readonly ListedSkill[]): string {
  const { bold, dim } = terminalColours();
  const widthOf = (key: 'name' | 'origin'): number =>
    skills.reduce((width, skill) => Math.max(width, skill[key].length), 0);
  const [nameWidth, originWidth] = [widthOf('name'), widthOf('origin')];
  const room = Math.max((process.stdout.columns || 120) - nameWidth - originWidth - 4, 30);
  const rows = skills.map((skill) => {
    const about = printable(`${notesOn(skill)}${skill.description}`);
    const shown = about.length > room ? `${about.slice(0, room - 1)}…` : about;
    return `${bold(skill.name.padEnd(nameWidth))}  ${dim(skill.origin.padEnd(originWidth))}  ${shown}`;
  });
  return rows.join('\n');
}

function notesOn(skill: ListedSkill): string {
  const notes = [!skill.enabled && 'disabled', skill.context === 'fork' && 'fork', gateLabel(skill)].filter(
    Boolean,
  );
  return notes.length > 0 ? `(${notes.join(', ')}) ` : '';
}
