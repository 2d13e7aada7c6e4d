import { InlayHintKind, InlayHintRefreshRequest } from 'vscode-languageserver';
import { rangeOf } from '../../app/positions.ts';
import { argumentHint, signatureAt } from '../../ide/composer/argument-hints.ts';
import { spanAt } from '../../syntax/span.ts';
import type { Feature } from '../feature.ts';

/** What a command takes, shown beside the draft and never written into it. */
export const argumentHints: Feature = (session) => {
  const { connection, capabilities } = session;
  let isHintShown = false;

  connection.languages.inlayHint.on(async ({ textDocument, range }, token) => {
    const located = await session.locate(textDocument.uri, 'indexed', token);
    if (located?.document.kind !== 'composer') return null;
    const hint = argumentHint(located.snapshot, located.document.file);
    if (!hint) return [];
    isHintShown = true;
    const { file } = located.document;
    const position = rangeOf(file, spanAt(hint.offset, 0)).start;
    if (position.line < range.start.line || position.line > range.end.line) return [];
    const paddingLeft = file.text[hint.offset - 1] !== ' ';
    return [{ position, label: hint.label, kind: InlayHintKind.Parameter, paddingLeft }];
  });

  session.events.on('indexed', () => {
    if (isHintShown && capabilities.workspace?.inlayHint?.refreshSupport)
      connection.sendRequest(InlayHintRefreshRequest.type).catch(() => {});
    isHintShown = false;
  });

  connection.onSignatureHelp(async (params) => {
    const cursor = await session.cursorAt(params);
    if (cursor?.document.kind !== 'composer') return null;
    const signature = signatureAt(cursor.snapshot, cursor.document.file, cursor.offset);
    if (!signature || signature.activeSlot >= signature.slots.length) return null;
    const { name, slots, description, activeSlot } = signature;
    const label = [`$${name}`, ...slots].join(' ');
    const parameters = slots.map((slot) => ({ label: slot }));
    return {
      signatures: [{ label, documentation: description, parameters }],
      activeSignature: 0,
      activeParameter: activeSlot,
    };
  });

  return { inlayHintProvider: true, signatureHelpProvider: { triggerCharacters: [' '] } };
};
