import type { ElispRequest, ElispResult } from '../../shared/protocol.ts';
import type { Report } from '../syntax/report.ts';

export interface Question {
  /** One line: some editors flatten or cut a longer one. */
  readonly message: string;
  /** The harmless one comes first, as Enter picks it in some editors. */
  readonly choices: readonly string[];
  /** Shown before the question. */
  readonly details?: Report;
  /** Withdraws the question. */
  readonly signal?: AbortSignal;
}

export interface Progress {
  /** Aborted when the user cancels. */
  readonly signal: AbortSignal;
  report(message: string): void;
}

/** A remark on any file, from somewhere other than the linter. Lines count from 1. */
export interface Notice {
  readonly path: string;
  readonly line: number;
  readonly endLine?: number;
  readonly severity: 'error' | 'warning' | 'info';
  readonly code: string;
  readonly message: string;
}

/** The user, through whichever front door a command came in. */
export interface UserInterface {
  /** The editor does not trust the workspace, so nothing may run. */
  readonly isRestricted: boolean;
  /** Gives one of the choices, or undefined where the question is dismissed or nobody is there to ask. */
  ask(question: Question): Promise<string | undefined>;
  tell(message: string, level?: Notice['severity']): void;
  showReport(report: Report): Promise<void>;
  /** Opens a file that exists, with the cursor at that line (from zero) and column. */
  showFile(path: string, cursor?: { line: number; character: number }): Promise<void>;
  /** Replaces the notices of one group. */
  setNotices(group: string, notices: readonly Notice[]): void;
  withProgress<Result>(title: string, work: (progress: Progress) => Promise<Result>): Promise<Result>;
  /** Given where the editor is an Emacs with our client. */
  readonly evalElisp?: (request: ElispRequest, signal?: AbortSignal) => Promise<ElispResult>;
}

/** For a caller with no person behind it, such as an agent: it asks nothing, so silence denies. */
export const NOBODY: UserInterface = {
  isRestricted: false,
  ask: async () => undefined,
  tell: () => {},
  showReport: async () => {},
  showFile: async () => {},
  setNotices: () => {},
  withProgress: (_title, work) => work({ signal: new AbortController().signal, report: () => {} }),
};
