import { MessageType, ShowMessageRequest, type CodeAction } from 'vscode-languageserver';
import { COMMAND_PREFIX } from '../../../shared/commands/table.ts';
import type { Question } from '../../prepare/user-interface.ts';
import { commandAction } from '../command-action.ts';
import type { Session } from '../session.ts';

export const ANSWER_COMMAND = `${COMMAND_PREFIX}answer`;

interface Pending {
  readonly question: Question;
  readonly settle: (choice: string | undefined) => void;
}

/** Asks the user: in a dialog, or where the editor has none, with a diagnostic and code actions. */
export class Questions {
  readonly #session: Session;
  readonly #pending = new Map<number, Pending>();
  #count = 0;

  constructor(session: Session) {
    this.#session = session;
  }

  /** `path` is the document that the user was in. */
  async ask(question: Question, path: string | undefined): Promise<string | undefined> {
    const { message, choices, signal } = question;
    if (signal?.aborted) return undefined;
    const id = ++this.#count;
    const group = `question-${id}`;
    let settle: Pending['settle'] = () => {};
    const answered = new Promise<string | undefined>((resolve) => (settle = resolve));
    const withdraw = (): void => settle(undefined);
    signal?.addEventListener('abort', withdraw);
    const actions = choices.map((title) => ({ title }));
    this.#session.connection
      .sendRequest(ShowMessageRequest.type, { type: MessageType.Warning, message, actions })
      .then(
        (picked) => settle(choices.find((choice) => choice === picked?.title)),
        () => {
          if (signal?.aborted) return;
          this.#pending.set(id, { question, settle });
          this.#post(group, message, path);
        },
      );
    const choice = await answered;
    signal?.removeEventListener('abort', withdraw);
    this.#pending.delete(id);
    this.#session.notices.set(group, []);
    return choice;
  }

  /** The choices of the oldest open question. They are offered in every document. */
  actions(): CodeAction[] {
    const [id, pending] = this.#pending.entries().next().value ?? [];
    return (pending?.question.choices ?? []).map((choice) => {
      const title = `${choice}: ${pending?.question.message}`;
      return commandAction(title, ANSWER_COMMAND, { id, choice });
    });
  }

  answer(id: unknown, choice: unknown): void {
    const pending = this.#pending.get(Number(id));
    if (pending?.question.choices.includes(String(choice))) pending.settle(String(choice));
  }

  #post(group: string, question: string, asking: string | undefined): void {
    const { uris, buffers, notices } = this.#session;
    const message = `${question} Answer with a code action.`;
    this.#session.showMessage(MessageType.Warning, message);
    const path = asking !== undefined && uris.isOpen(asking) ? asking : uris.openPaths().at(-1);
    if (path === undefined) return;
    const line = buffers.get(uris.uriOf(path))?.getText().trimEnd().split('\n').length ?? 1;
    notices.set(group, [{ path, line, severity: 'warning', code: 'question', message }]);
  }
}
