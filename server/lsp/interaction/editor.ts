import { MessageType } from 'vscode-languageserver';
import { EVAL_ELISP, type ElispRequest, type ElispResult } from '../../../shared/protocol.ts';
import { messageOf } from '../../../shared/failure.ts';
import type { UserInterface } from '../../prepare/user-interface.ts';
import type { Session } from '../session.ts';

const MESSAGE_TYPES = {
  error: MessageType.Error,
  warning: MessageType.Warning,
  info: MessageType.Info,
} as const;

/** The user in their editor, for a command given in the document at `path`. */
export function editorInterface(session: Session, project: string, path: string | undefined): UserInterface {
  const { connection, options } = session;

  const showReport: UserInterface['showReport'] = async (report) =>
    session.showFile(await session.reports.write(project, report));
  const evalElisp = (request: ElispRequest): Promise<ElispResult> =>
    connection.sendRequest<ElispResult>(EVAL_ELISP, request).catch((error) => ({ error: messageOf(error) }));

  return {
    isRestricted: options.restricted === true,
    evalElisp: options.elisp === true ? evalElisp : undefined,
    showFile: (file, cursor) => session.showFile(file, cursor),
    showReport,
    tell: (message, level = 'info') => session.showMessage(MESSAGE_TYPES[level], message),
    setNotices: (group, notices) => session.notices.set(`${project}:${group}`, notices),
    async ask(question) {
      if (question.details) await showReport(question.details);
      return session.questions.ask(question, path);
    },
    async withProgress(title, work) {
      const progress = await connection.window.createWorkDoneProgress();
      const cancel = new AbortController();
      progress.token.onCancellationRequested(() => cancel.abort());
      progress.begin(title, undefined, undefined, true);
      try {
        return await work({ signal: cancel.signal, report: (message) => progress.report(message) });
      } finally {
        progress.done();
      }
    },
  };
}
