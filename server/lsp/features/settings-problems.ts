import { MessageType } from 'vscode-languageserver';
import { baselineOf } from '../../lint/baseline.ts';
import type { Feature } from '../feature.ts';

/** Says once, and again after each change, that a settings file or the baseline cannot be used. */
export const settingsProblems: Feature = (session) => {
  const { events, workspaces } = session;
  let told = new Set<string>();
  events.on('indexed', () => {
    const problems = workspaces.all().flatMap((workspace) => {
      const baseline = baselineOf(workspace.indexedSnapshot());
      return [...workspace.configuration.problems, ...(baseline.ok ? [] : [baseline])];
    });
    const messages = new Set(problems.map(({ error }) => error.message));
    for (const message of messages) {
      if (!told.has(message)) session.showMessage(MessageType.Error, message);
    }
    told = messages;
  });
  return {};
};
