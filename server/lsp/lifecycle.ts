import {
  ErrorCodes,
  Message,
  ResponseError,
  type Connection,
  type MessageStrategy,
} from 'vscode-languageserver/node';

/** The library cannot answer from a strategy, so a request that is out of turn is handed on under this name. */
const OUT_OF_TURN = 'skillwright/outOfTurn';

const REFUSALS = {
  new: [ErrorCodes.ServerNotInitialized, 'Send `initialize` first.'],
  running: [ErrorCodes.InvalidRequest, 'The server is initialized already.'],
  ended: [ErrorCodes.InvalidRequest, 'The server has been shut down.'],
} as const;

/** The protocol allows work only between `initialize` and `shutdown`. The library leaves that to us. */
export class Lifecycle implements MessageStrategy {
  #phase: keyof typeof REFUSALS = 'new';

  answerOn(connection: Connection): void {
    connection.onRequest(OUT_OF_TURN, () => {
      const [code, message] = REFUSALS[this.#phase];
      return new ResponseError(code, message);
    });
  }

  begin(): void {
    this.#phase = 'running';
  }

  handleMessage(message: Message, next: (message: Message) => void | Promise<void>): void | Promise<void> {
    if (Message.isNotification(message))
      return this.#phase === 'running' || message.method === 'exit' ? next(message) : undefined;
    if (!Message.isRequest(message)) return next(message);
    if (this.#phase !== (message.method === 'initialize' ? 'new' : 'running'))
      return next({ ...message, method: OUT_OF_TURN } as Message);
    if (message.method === 'shutdown') this.#phase = 'ended';
    return next(message);
  }
}
