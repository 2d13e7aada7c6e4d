import { ticked } from '../../syntax/markup.ts';
import type { Report } from '../../syntax/report.ts';
import type { CommandContext } from '../commands/context.ts';
import { runChecks, type Check } from './checks.ts';

export async function doctor(context: CommandContext): Promise<{ checks: readonly Check[] }> {
  const checks = runChecks(context);
  await context.ui.showReport(doctorReport(checks));
  return { checks };
}

function doctorReport(checks: readonly Check[]): Report {
  const rows = checks.map(({ topic, status, message }) => ({ cells: [topic, status, ticked(message)] }));
  return { name: 'doctor', title: 'Set-up', sections: [{ columns: ['Topic', 'Status', 'Details'], rows }] };
}
