import type { Snapshot } from '../../catalog/snapshot.ts';
import { displayPath } from '../../ide/describe.ts';
import { warningsAbout } from '../../plan/doubts.ts';
import { describeUnavailability } from '../../plan/mentions.ts';
import type { Plan, PlannedSkill } from '../../plan/plan.ts';
import { summarisePlan } from '../../plan/summary.ts';
import {
  bullets,
  code,
  codeBlock,
  heading,
  joined,
  paragraph,
  ticked,
  type Inline,
} from '../../syntax/markup.ts';
import type { Report, ReportRow, ReportSection } from '../../syntax/report.ts';
import { textOf } from '../../syntax/span.ts';

export function planReport(snapshot: Snapshot, plan: Plan): Report {
  const { contributions, commands, text } = plan;
  const skills: ReportSection =
    contributions.length > 0
      ? { columns: ['Skill', 'Role', 'Source'], rows: contributions.map((each) => skillRow(snapshot, each)) }
      : { markup: [paragraph('The draft invokes no skill.')] };
  const facts = describePolicy(plan);
  const injections = contributions.flatMap(({ name, skill }) =>
    skill.injections.map(({ span }) => [code(name), ' runs ', code(textOf(skill.text, span))]),
  );
  const titled = (title: string, items: Parameters<typeof bullets>[0]): ReportSection[] =>
    items.length > 0 ? [{ markup: [heading(2, title), bullets(items)] }] : [];
  return {
    name: 'plan',
    title: 'Plan',
    sections: [
      skills,
      ...(text === ''
        ? []
        : [{ markup: [heading(2, commands.length > 0 ? 'Arguments' : 'Message'), codeBlock(text)] }]),
      ...titled('Request', facts),
      ...titled('Run while preparing', injections),
      ...titled('Warnings', warningsAbout(snapshot, plan.unknown).map(ticked)),
    ],
  };
}

function skillRow(snapshot: Snapshot, { name, role, skill, via, arguments: given }: PlannedSkill): ReportRow {
  const passed: Inline[] = given === '' ? [] : [' with ', code(given)];
  const why: Inline[] =
    role === 'required' && via
      ? ['required by ', code(snapshot.nameOf(via.parent.skill)), ...passed]
      : [role];
  return {
    cells: [code(name), why, code(displayPath(snapshot, skill.path))],
    actions: [{ title: `Open ${name}`, command: 'open', input: { path: skill.path } }],
  };
}

function describePolicy(plan: Plan): Inline[][] {
  const { fork, policyOwner, model, effort, grants, primitives } = summarisePlan(plan);
  const agent = plan.policyOwner?.skill.metadata.agent;
  const facts: (Inline[] | false)[] = [
    fork && ['It runs in a fork', ...(agent ? [', as ', code(agent)] : [])],
    model !== null && ['Model: ', code(model), ', chosen by ', code(policyOwner ?? '')],
    effort !== null && ['Effort: ', code(effort), ', chosen by ', code(policyOwner ?? '')],
    ...plan.ignoredChoices.map(({ name }) => [
      'The model and effort of ',
      code(name),
      ' are ignored in a stack',
    ]),
    grants.length > 0 && ['Allowed without asking: ', ...joined(grants.map(code))],
    primitives !== null && [
      'Tools left open: ',
      ...(primitives.length > 0 ? joined(primitives.map(code)) : ['none']),
    ],
    ...plan.unavailable.map(({ name, reason }) => [
      code(name),
      ' is unavailable: ',
      ...ticked(describeUnavailability(reason)),
    ]),
  ];
  return facts.filter((fact) => fact !== false);
}
