import type { StartDriver } from './driver.ts';
import { startEmacs } from './emacs.ts';
import { startHelix } from './helix.ts';
import { startNeovim } from './neovim.ts';
import { startVsCode } from './vscode.ts';

export const EDITORS: [name: string, start: StartDriver][] = [
  ['Neovim', startNeovim],
  ['Emacs', startEmacs],
  ['Helix', startHelix],
  ['VS Code', startVsCode],
];
