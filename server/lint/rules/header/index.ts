import type { Rule } from '../../rule.ts';
import { executableFrontmatter } from './executable-frontmatter.ts';
import { frontmatterMissing } from './frontmatter-missing.ts';
import { yamlCommentTruncation } from './yaml-comment-truncation.ts';
import { yamlDuplicateKey } from './yaml-duplicate-key.ts';
import { yamlSyntax } from './yaml-syntax.ts';

export const HEADER_RULES: readonly Rule[] = [
  executableFrontmatter,
  frontmatterMissing,
  yamlCommentTruncation,
  yamlDuplicateKey,
  yamlSyntax,
];
