import type { Answer, Task } from './page.js';

const DRAFT_PREFIX = 'falinks.draft.';
const DRAFT_LIFE_MS = 30 * 24 * 60 * 60 * 1000;

interface SavedDraft {
  savedMs: number;
  draft: Partial<Answer>;
}

function readDraft(key: string): SavedDraft | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null') as SavedDraft | null;
  } catch {
    return null;
  }
}

function write(key: string, text: string): void {
  try {
    localStorage.setItem(key, text);
  } catch {
    // Storage is full. The form still holds the draft, and labeling must go on.
  }
}

/** An FNV-1a hash of what a task shows: after a lapse, it comes back under another lease. */
function fingerprintOf(task: Task): string {
  const shown = JSON.stringify({ ...task, lease: null, expires_at: null });
  let hash = 0x811c9dc5;
  for (let position = 0; position < shown.length; position++) {
    hash = Math.imul(hash ^ shown.charCodeAt(position), 0x01000193);
  }
  return `${shown.length}.${hash >>> 0}`;
}

/** Drafts of tasks that never came back would otherwise stay for ever. */
export function dropOldDrafts(): void {
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(DRAFT_PREFIX))) {
    if (Date.now() - (readDraft(key)?.savedMs ?? 0) > DRAFT_LIFE_MS) {
      localStorage.removeItem(key);
    }
  }
}

/** What this browser keeps for one person: their drafts and their lease's id. Never a task's text. */
export class Notebook {
  constructor(private readonly person: string) {}

  draftFor(task: Task): Partial<Answer> {
    return readDraft(this.draftKey(task))?.draft ?? {};
  }

  saveDraft(task: Task, draft: Partial<Answer>): void {
    write(this.draftKey(task), JSON.stringify({ savedMs: Date.now(), draft }));
  }

  dropDraft(task: Task): void {
    localStorage.removeItem(this.draftKey(task));
  }

  get heldLease(): string | null {
    return localStorage.getItem(`falinks.lease.${this.person}`) || null;
  }

  set heldLease(lease: string | null) {
    write(`falinks.lease.${this.person}`, lease ?? '');
  }

  private draftKey(task: Task): string {
    return `${DRAFT_PREFIX}${this.person}.${fingerprintOf(task)}`;
  }
}
