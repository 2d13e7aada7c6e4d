import { located, type Command } from './command.ts';
import { draftOrText } from './composer.ts';

export const prepareCommands = {
  prepare: {
    title: 'Prepare',
    summary: "Runs a draft's injections and hooks, and returns the prompt.",
    input: draftOrText,
    unlisted: true,
    returnsData: true,
  },
  trust: {
    title: 'Trust this project',
    summary: 'Shows all that the project could run, and asks whether to trust it.',
    input: located,
  },
  revokeTrust: { title: 'Revoke trust', summary: 'Withdraws all trust in this project.', input: located },
} satisfies Record<string, Command>;
