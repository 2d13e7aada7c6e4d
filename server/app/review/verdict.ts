// What a verifier is asked to end with, and how that is read.
import { failure, type Failure } from '../../../shared/failure.ts';

export const VERIFY_CONTRACT = `Find out whether it does what it claims by trying to make it fail: edge cases, bad input, and the callers of what has changed. Run the project's own checks where you are allowed to. Reading code is not running it, so say which you did.

Report each check with its command and what you saw. End with exactly one of these lines, bare, and write no other line like it:

VERDICT: PASS
VERDICT: FAIL
VERDICT: PARTIAL

FAIL is for a fault that you have shown, and PARTIAL for when a check that matters could not be run.`;

export function parseVerdict(report: string): { ok: true; verdict: string } | Failure {
  const lines = report.trimEnd().split(/\r?\n/);
  // A dressed-up verdict counts as a second one, so that a FAIL in bold cannot hide behind a PASS.
  const count = lines.filter((line) => /^[\s>#*_`-]*VERDICT[*_]*:/.test(line)).length;
  const verdict = /^VERDICT: (PASS|FAIL|PARTIAL)$/.exec(lines.at(-1) ?? '')?.[1];
  if (verdict && count === 1) return { ok: true, verdict };
  const fault =
    count === 0
      ? 'has no verdict line'
      : count > 1
        ? 'has more than one verdict line'
        : 'does not end with exactly VERDICT: PASS, FAIL or PARTIAL';
  return failure('invalid-verdict', `The verdict is rejected: the report ${fault}.`);
}
