import { NOBODY, type Question, type UserInterface } from '../prepare/user-interface.ts';
import type { Report } from '../syntax/report.ts';
import { print, printable, tell } from './output.ts';

/** The user at the command line. Reports are results; all else goes to standard error. */
export const terminal: UserInterface = {
  ...NOBODY,
  ask,
  tell: (message, level = 'info') => tell(level === 'info' ? message : `${level}: ${message}`),
  showReport: async (report) => print(await textOf(report)),
  showFile: async (path) => print(printable(path)),
  async withProgress(title, work) {
    const interrupt = new AbortController();
    const abort = (): void => interrupt.abort();
    const report = (message: string): void => void (process.stderr.isTTY && tell(message));
    report(title);
    process.once('SIGINT', abort);
    try {
      return await work({ signal: interrupt.signal, report });
    } finally {
      process.off('SIGINT', abort);
    }
  },
};

async function textOf(report: Report): Promise<string> {
  return (await import('./report-text.ts')).reportText(report);
}

async function ask({ message, choices, details, signal }: Question): Promise<string | undefined> {
  const { stdin, stderr } = process;
  if (!stdin.isTTY || !stderr.isTTY) return undefined;
  if (details) stderr.write(`${await textOf(details)}\n\n`);
  const menu = choices.map((choice, index) => `  ${index + 1}. ${printable(choice)}\n`).join('');
  stderr.write(`${printable(message)}\n${menu}`);
  const prompt = (await import('node:readline/promises')).createInterface({ input: stdin, output: stderr });
  // The prompt takes Ctrl-C for itself, where the user means the whole command.
  prompt.once('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  const closed = new Promise<string>((resolve) => prompt.once('close', () => resolve('')));
  const asked = prompt.question(`Choose 1-${choices.length}: `, { signal }).catch(() => '');
  const answer = (await Promise.race([asked, closed])).trim().toLowerCase();
  prompt.close();
  return choices[Number(answer) - 1] ?? choices.find((choice) => choice.toLowerCase() === answer);
}
