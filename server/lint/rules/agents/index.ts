import type { Rule } from '../../rule.ts';
import { invocationPolicyMismatch } from './invocation-policy-mismatch.ts';
import { listingBudget } from './listing-budget.ts';
import { nonPortable } from './non-portable.ts';
import { pluginManifestInvalid } from './plugin-manifest-invalid.ts';
import { sidecarInvalid } from './sidecar-invalid.ts';
import { skillNotDiscovered } from './skill-not-discovered.ts';

export const AGENT_RULES: readonly Rule[] = [
  invocationPolicyMismatch,
  listingBudget,
  nonPortable,
  pluginManifestInvalid,
  sidecarInvalid,
  skillNotDiscovered,
];
