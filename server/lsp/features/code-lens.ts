import { CodeLensRefreshRequest } from 'vscode-languageserver';
import { COMMAND_PREFIX, type CommandName } from '../../../shared/commands/table.ts';
import { rangeOf } from '../../app/positions.ts';
import { lensesOf, type Lens } from '../../ide/lenses.ts';
import { spanAt } from '../../syntax/span.ts';
import type { Feature } from '../feature.ts';

const COMMANDS: Record<Lens['kind'], CommandName> = {
  hosts: 'showSkill',
  cost: 'showSkill',
  users: 'showSkill',
  try: 'compose',
};

export const codeLens: Feature = (session) => {
  session.connection.onCodeLens(async ({ textDocument: { uri } }, token) => {
    const located = await session.locate(uri, 'indexed', token);
    if (located?.document.kind !== 'skill') return null;
    const { skill } = located.document;
    const range = rangeOf(skill.file, spanAt(skill.header.opener.start, 0));
    return lensesOf(located.snapshot, skill).map(({ kind, title }) => ({
      range,
      command: { title, command: COMMAND_PREFIX + COMMANDS[kind], arguments: [{ uri }] },
    }));
  });
  if (session.capabilities.workspace?.codeLens?.refreshSupport)
    session.refreshOnceIndexed(CodeLensRefreshRequest.type);
  return { codeLensProvider: {} };
};
