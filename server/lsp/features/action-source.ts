import type { CodeAction } from 'vscode-languageserver';
import type { Span } from '../../syntax/span.ts';
import type { Located, Session } from '../session.ts';

/** One family of code actions, given the document and the selection. */
export type ActionSource = (session: Session, selection: Located & { readonly span: Span }) => CodeAction[];
