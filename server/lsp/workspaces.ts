import os from 'node:os';
import { inOrder } from '../../shared/in-order.ts';
import type { FileStore } from '../app/file-store.ts';
import type { Ports, Watcher } from '../app/ports.ts';
import { gitTreeAround, projectAround, projectOfStray } from '../app/project-folder.ts';
import { Workspace } from '../app/workspace.ts';
import { COMPOSER_SUFFIX } from '../catalog/file-roles.ts';
import { isWithin } from '../catalog/paths.ts';
import { runInSlices, serialised } from './slices.ts';

interface Opened {
  readonly workspace: Workspace;
  readonly reindex: () => Promise<void>;
  /** The index that was last asked for. */
  indexing: Promise<void>;
  /** Settles once an index has turned out to be a long one. */
  readonly provesLarge: Promise<void>;
}

/** Folders listed and skills parsed. So many take a few tens of milliseconds. */
const STEPS_OF_SMALL_INDEX = 1000;

/** The workspaces of a session: one for each folder of the client's, and one for each stray file. */
export class Workspaces {
  readonly #ports: Ports;
  readonly #store: FileStore;
  readonly #watcher: Watcher;
  readonly #onIndexed: (workspace: Workspace) => void;
  readonly #folders = new Set<string>();
  readonly #opened = new Map<string, Opened>();
  /** Opening is asynchronous, and which workspace a file belongs to depends on those opened before. */
  readonly #inTurn = inOrder();

  constructor(ports: Ports, store: FileStore, watcher: Watcher, onIndexed: (workspace: Workspace) => void) {
    this.#ports = ports;
    this.#store = store;
    this.#watcher = watcher;
    this.#onIndexed = onIndexed;
  }

  all(): Workspace[] {
    return [...this.#opened.values()].map(({ workspace }) => workspace);
  }

  addFolder(folder: string): Promise<Workspace> {
    this.#folders.add(folder);
    return this.#inTurn(() => this.#open(projectAround(this.#ports.disk, folder)));
  }

  removeFolder(folder: string): void {
    this.#folders.delete(folder);
    const project = projectAround(this.#ports.disk, folder);
    if (![...this.#folders].some((other) => projectAround(this.#ports.disk, other) === project)) {
      this.#opened.delete(project);
    }
  }

  /** The innermost workspace that holds the path, else the first that has it in a root. */
  ownerOf(target: string): Workspace | undefined {
    const workspaces = this.all();
    const holders = workspaces.filter(
      ({ project, walksRepository }) => walksRepository && isWithin(project, target),
    );
    if (holders.length > 0) return holders.reduce((a, b) => (b.project.length > a.project.length ? b : a));
    return (
      workspaces.find((workspace) => workspace.indexedSnapshot().rootOf(target)) ??
      this.#opened.get(projectOfStray(this.#ports.disk, target))?.workspace
    );
  }

  /** Opens one for a file that has none. With no path, the first workspace. */
  workspaceFor(target: string | undefined): Promise<Workspace> {
    const { disk } = this.#ports;
    return this.#inTurn(() => {
      if (target === undefined) return this.all()[0] ?? this.#open(projectAround(disk, process.cwd()));
      // What is sent from a worktree must run there, though the worktree lies inside another checkout.
      const checkout = target.endsWith(COMPOSER_SUFFIX) ? gitTreeAround(disk, target) : undefined;
      const owner = this.ownerOf(target);
      if (checkout && owner && isWithin(owner.project, checkout)) return this.#open(checkout);
      return owner ?? this.#open(projectOfStray(disk, target));
    });
  }

  /** Settles once the workspace's index holds every change seen so far, or with `onlyIfSmall` once it proves large. */
  async indexed(workspace: Workspace, onlyIfSmall = false): Promise<void> {
    const opened = this.#opened.get(workspace.project);
    await (onlyIfSmall ? Promise.race([opened?.indexing, opened?.provesLarge]) : opened?.indexing);
  }

  async allIndexed(): Promise<void> {
    await this.#inTurn(() => {});
    await Promise.all(this.all().map((workspace) => this.indexed(workspace)));
  }

  reindexAll(): void {
    for (const opened of this.#opened.values()) opened.indexing = opened.reindex();
  }

  async #open(project: string): Promise<Workspace> {
    const known = this.#opened.get(project);
    if (known) return known.workspace;
    const walksRepository = !this.#isEveryonesFolder(project);
    if (walksRepository) this.#watcher.expectTree(project);
    const workspace = await Workspace.open(this.#ports, this.#store, project, walksRepository);
    let onLarge: () => void;
    const provesLarge = new Promise<void>((resolve) => (onLarge = resolve));
    void provesLarge.then(collectGarbageSooner);
    const reindex = serialised(async () => {
      await workspace.reloadConfiguration();
      await runInSlices(workspace.index(), (steps) => steps > STEPS_OF_SMALL_INDEX && onLarge());
      this.#onIndexed(workspace);
    });
    this.#opened.set(project, { workspace, reindex, indexing: reindex(), provesLarge });
    return workspace;
  }

  /** Editors fall back to the home or temporary folder for a lone file. Walking all of that would serve nobody. */
  #isEveryonesFolder(project: string): boolean {
    const { disk, environment } = this.#ports;
    const holdsHome = isWithin(project, disk.realPath(environment.home) ?? environment.home);
    return project === disk.realPath(os.tmpdir()) || holdsHome;
  }
}

/** V8 lets garbage grow to several times what is live, which is too much for a large workspace that stays open all day. */
async function collectGarbageSooner(): Promise<void> {
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString('--optimize-for-size --semi-space-growth-factor=1');
}
