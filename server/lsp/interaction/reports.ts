import path from 'node:path';
import { type CodeAction, type Range } from 'vscode-languageserver';
import { COMMAND_PREFIX } from '../../../shared/commands/table.ts';
import { canonicalPath } from '../../app/project-folder.ts';
import { userStatePath } from '../../app/user-records.ts';
import { sha256 } from '../../prepare/trust.ts';
import { layOutReport, type Report, type ReportPage } from '../../syntax/report.ts';
import { commandAction } from '../command-action.ts';
import type { Session } from '../session.ts';

interface Shown extends ReportPage {
  readonly report: Report;
  readonly project: string;
}

/** The generated files that this session has shown, with the actions on their lines. */
export class Reports {
  readonly #session: Session;
  readonly #shown = new Map<string, Shown>();

  constructor(session: Session) {
    this.#session = session;
  }

  /** Gives the file's path. It lies outside the workspace, and is the user's alone, as a prompt may hold secrets. */
  async write(project: string, report: Report): Promise<string> {
    const { ports, uris, buffers, connection } = this.#session;
    const folder = `${path.basename(project)}-${sha256(project).slice(0, 8)}`;
    const state = userStatePath(ports, 'reports', folder);
    const file = canonicalPath(ports.disk, path.join(state, `${report.name}.md`));
    const page = layOutReport(report);
    const earlier = this.#shown.get(file);
    this.#shown.set(file, { ...page, report, project });

    const uri = uris.uriOf(file);
    const buffer = buffers.get(uri);
    if (!buffer) await ports.writer.replace(file, page.text, { isPrivate: true });
    else if (buffer.getText() !== page.text || earlier?.text !== page.text) {
      // Most editors do not notice a change on disk. Their buffer may be ahead of our copy of it.
      const end = { line: Math.max(buffer.lineCount, earlier?.actions.length ?? 0), character: 0 };
      const range = { start: { line: 0, character: 0 }, end };
      await connection.workspace.applyEdit({ changes: { [uri]: [{ range, newText: page.text }] } });
    }
    return file;
  }

  /** The workspace that a report is about. */
  projectOf(file: string): string | undefined {
    return this.#shown.get(file)?.project;
  }

  async refresh(file: string): Promise<void> {
    const { report, project } = this.#shown.get(file) ?? {};
    if (report?.refresh && project) await this.write(project, await report.refresh());
  }

  /** For a report on what can change without any action of its own. */
  async refreshOpen(project: string, name: string): Promise<void> {
    const { buffers, uris } = this.#session;
    for (const [file, shown] of this.#shown) {
      if (shown.project === project && shown.report.name === name && buffers.get(uris.uriOf(file)))
        await this.refresh(file);
    }
  }

  actionsAt(file: string, { start }: Range): CodeAction[] {
    const shown = this.#shown.get(file);
    if (!shown) return [];
    const uri = this.#session.uris.uriOf(file);
    return [...(shown.actions[start.line] ?? []), ...(shown.report.actions ?? [])].map(
      ({ title, command, input }) => commandAction(title, COMMAND_PREFIX + command, { uri, ...input }),
    );
  }
}
