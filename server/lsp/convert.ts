import {
  DiagnosticSeverity,
  type Diagnostic as LspDiagnostic,
  type Location,
  type MarkupContent,
  type MarkupKind,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { rangeOf } from '../app/positions.ts';
import type { Place } from '../ide/definition.ts';
import type { Diagnostic } from '../lint/lint.ts';
import type { FileChange } from '../lint/rule.ts';
import { toMarkdownText, toPlainText, type Markup } from '../syntax/markup.ts';
import { FILE_START, type TextEdit } from '../syntax/span.ts';
import { fileFromText, type TextFile } from '../syntax/text-file.ts';
import type { Session } from './session.ts';

type DocumentChange = NonNullable<WorkspaceEdit['documentChanges']>[number];

export function toLocation({ uris }: Session, { file, span }: Place): Location {
  return { uri: uris.uriOf(file.path), range: rangeOf(file, span) };
}

export function toMarkupContent(markup: Markup, formats: readonly MarkupKind[] | undefined): MarkupContent {
  return formats?.includes('markdown')
    ? { kind: 'markdown', value: toMarkdownText(markup) }
    : { kind: 'plaintext', value: toPlainText(markup) };
}

export function toDiagnostic(session: Session, diagnostic: Diagnostic): LspDiagnostic {
  const { file, span, rule, severity, message, help, related } = diagnostic;
  return {
    range: rangeOf(file, span),
    severity: severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: 'skillwright',
    code: rule,
    message: help ? `${message} ${help}` : message,
    relatedInformation: related?.map((place) => ({
      location: toLocation(session, place),
      message: place.message,
    })),
  };
}

/** Undefined where the client cannot make one of the changes. */
export function toWorkspaceEdit(session: Session, changes: readonly FileChange[]): WorkspaceEdit | undefined {
  const support = session.capabilities.workspace?.workspaceEdit;
  if (changes.some(({ kind }) => kind !== 'edit' && !support?.resourceOperations?.includes(kind)))
    return undefined;
  const documentChanges = changes.flatMap((change) => toDocumentChanges(session, change));
  if (support?.documentChanges) return { documentChanges };
  const edits = documentChanges.flatMap((change) =>
    'edits' in change ? [[change.textDocument.uri, change.edits]] : [],
  );
  return { changes: Object.fromEntries(edits) };
}

function toDocumentChanges({ uris, buffers }: Session, change: FileChange): DocumentChange[] {
  const edit = (file: TextFile, edits: readonly TextEdit[]): DocumentChange => {
    const uri = uris.uriOf(file.path);
    return {
      textDocument: { uri, version: buffers.get(uri)?.version ?? null },
      edits: edits.map(({ span, text }) => ({ range: rangeOf(file, span), newText: text })),
    };
  };
  switch (change.kind) {
    case 'edit':
      return [edit(change.file, change.edits)];
    case 'rename':
      return [{ kind: 'rename', oldUri: uris.uriOf(change.from), newUri: uris.uriOf(change.to) }];
    case 'create':
      return [
        { kind: 'create', uri: uris.uriOf(change.path) },
        edit(fileFromText(change.path, ''), [{ span: FILE_START, text: change.text }]),
      ];
  }
}
