import { secretsIn } from '../../../syntax/secrets.ts';
import { textOf } from '../../../syntax/span.ts';
import type { TextFile } from '../../../syntax/text-file.ts';
import { exampleSkill, type Finding, type Rule } from '../../rule.ts';

// Made up, and in two parts so that no scanner takes this file for a leak.
const MADE_UP_KEY = ['sk', 'Zq7Lw2Rb9Tn4Vx8Kc3Hm6Jd1Fg5Ps0YaUe4Oi7Nt2Bw9Mr3C'].join('-');

export const hardcodedSecret: Rule = {
  id: 'hardcoded-secret',
  level: 'warning',
  summary: 'The skill holds what looks like a real credential.',
  explanation:
    "A skill is sent to the model's provider, and copied to everyone who installs it. Revoke the credential, as it stays in the history, and read the new one from the environment.\n\nOnly the exact shapes of well-known tokens and private keys are reported, and not when the value is plainly made up. No report prints the value, also where it quotes the line for another finding.",
  bad: { 'skills/billing/SKILL.md': exampleSkill('billing', `Sign in with ${MADE_UP_KEY}.`) },
  good: { 'skills/billing/SKILL.md': exampleSkill('billing', 'Sign in with the key in `BILLING_API_KEY`.') },
  page: ({ file }) => findingsIn(file),
  manifest: findingsIn,
  hooks: findingsIn,
  sidecar: findingsIn,
};

function findingsIn({ text }: TextFile): Finding[] {
  return secretsIn(text)
    .filter(({ span }) => !isMadeUp(textOf(text, span)))
    .map(({ kind, span }) => ({
      span,
      message: `This looks like ${kind}, which the model's provider and everyone with the skill will get.`,
      help: 'Revoke it, and read the new one from the environment.',
    }));
}

function isMadeUp(value: string): boolean {
  const start = value.slice(0, 100);
  return (
    new Set(start).size < 8 ||
    /example|sample|dummy|placeholder|redacted|your|fake|x{5}|0{6}|12345|abcde/i.test(start)
  );
}
