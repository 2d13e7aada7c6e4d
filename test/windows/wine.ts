import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { COMMAND, createWorld, REPOSITORY, type Tree } from '../support/world.ts';

export const NODE = process.env.SKILLWRIGHT_TEST_NODE_EXE ?? path.join(REPOSITORY, '.tools/windows/node.exe');

const prefix = fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-wine-'));
const env = {
  PATH: process.env.PATH,
  HOME: prefix,
  LANG: 'C.UTF-8',
  WINEPREFIX: prefix,
  WINEDEBUG: '-all',
  // Without .NET and a browser, which Wine would offer to download.
  WINEDLLOVERRIDES: 'mscoree,mshtml=',
};

beforeAll(() => {
  if (!fs.existsSync(NODE)) throw new Error(`There is no Node.js for Windows at ${NODE}.`);
  execFileSync('wine', ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' });
});
afterAll(() => {
  // It ends the programs of this prefix alone.
  for (const flag of ['-k', '-w']) spawnSync('wineserver', [flag], { env });
  fs.rmSync(prefix, { recursive: true, force: true });
});

/** Wine shows the whole file system as drive Z. */
export const onDriveZ = (file: string) => `Z:${file.replaceAll('/', '\\')}`;

let drives = 0;

/** A world on a drive of its own, with `~/bin` on PATH. */
export function createWindowsWorld(tree: Tree) {
  const world = createWorld(tree, { projectName: 'My Prøject' });
  const drive = `${String.fromCharCode('M'.charCodeAt(0) + drives++)}:`;
  fs.symlinkSync(world.root, path.join(prefix, 'dosdevices', drive.toLowerCase()));

  /** The socket holds the command's input, and both of its outputs. */
  async function start(args: string[]) {
    const listener = net.createServer({ allowHalfOpen: true });
    await once(listener.listen(0, '127.0.0.1'), 'listening');
    const launch = {
      port: (listener.address() as net.AddressInfo).port,
      // As a user may have typed it.
      cwd: `${drive}\\My Prøject`.toLowerCase(),
      env: { USERPROFILE: `${drive}\\home`, PATH: `;${drive}\\home\\bin;C:\\windows\\system32` },
      args: [onDriveZ(COMMAND), '--no-bundled', ...args],
    };
    const relay = onDriveZ(path.join(import.meta.dirname, 'relay.cjs'));
    spawn('wine', [NODE, relay, Buffer.from(JSON.stringify(launch)).toString('base64')], {
      env,
      stdio: 'ignore',
    });
    const [socket] = (await once(listener, 'connection')) as [net.Socket];
    listener.close();
    onTestFinished(() => void socket.end());
    return socket;
  }
  return { ...world, drive, start, run: async (...args: string[]) => text((await start(args)).end()) };
}
