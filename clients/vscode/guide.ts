import type { LanguageClient } from 'vscode-languageclient/node';
import type { ClientGuide } from '../../shared/client-guide.ts';

/** Undefined until the server has started. */
export function guideOf(client: LanguageClient): ClientGuide | undefined {
  return client.initializeResult?.capabilities.experimental.skillwright;
}
