import type { ServerCapabilities } from 'vscode-languageserver';
import type { Session } from './session.ts';

/** Registers its handlers once the client's capabilities are known, and says what it offers. */
export type Feature = (session: Session) => ServerCapabilities;
